# Whether a vehicle can drive a route at a steady speed on the charge allowed.

quantity "vehicle_mass" {
  unit = "kg"
  names = [
    "mass", "vehicle mass", "total mass", "gross mass", "car mass", "race mass", "all-up mass", "all-up weight", "vehicle weight",
    "total weight", "gross weight", "car weight", "car weighs", "vehicle weighs", "GVW", "GVM",
  ]
  hints   = ["weight", "weighs", "weighed", "weigh-in", "re-weigh", "reweigh", "car", "vehicle", "scales"]
  symbols = ["m"]
  topic   = ["car", "vehicle", "route", "re-weigh", "reweigh", "re-weighed", "weigh-in", "sim"]
  others  = ["unsprung", "sprung", "payload", "ballast", "kerb", "curb", "corner", "axle", "per wheel"]
  typical = [20, 50e3]
}

quantity "rolling_resistance" {
  unit    = ""
  names   = ["Crr", "C_rr", "rolling resistance", "rolling coefficient", "rolling drag"]
  typical = [0.0005, 0.1]
}

quantity "drag_area" {
  unit    = "m²"
  names   = ["CdA", "Cd A", "C_d A", "Cd×A", "C_dA", "drag area", "aero area"]
  typical = [0.01, 10]
}

quantity "drag_coefficient" {
  unit    = ""
  names   = ["Cd", "C_d", "Cx", "drag coefficient", "coefficient of drag"]
  typical = [0.03, 2]
}

quantity "frontal_area" {
  unit    = "m²"
  names   = ["frontal area", "front area", "reference area"]
  symbols = ["A"]
  topic   = ["drag", "Cd", "route"]
  typical = [0.1, 12]
}

quantity "air_density" {
  unit  = "kg/m³"
  names = ["air density", "density of air", "rho", "ρ"]
}

quantity "gravity" {
  unit    = "m/s²"
  names   = ["gravity", "gravitational acceleration"]
  symbols = ["g"]
  topic   = ["route", "mass"]
  typical = [9.7, 10]
}

quantity "pack_energy" {
  unit    = "kWh"
  names   = ["pack", "pack energy", "pack capacity", "pack size", "battery", "battery capacity", "battery energy", "usable energy", "usable capacity"]
  hints   = ["capacity"]
  topic   = ["route", "vehicle", "car"]
  others  = ["cell", "module", "auxiliary", "left", "remaining"]
  typical = [0.1, 2000]
}

quantity "route_distance" {
  unit    = "m"
  names   = ["route length", "route distance", "stage length", "trip distance"]
  hints   = ["route", "distance", "stage", "leg", "trip", "course", "run", "drive"]
  symbols = ["d"]
  topic   = ["route", "stage", "leg", "trip", "course", "run", "rerun", "SoC", "feasible", "make", "drive", "distance", "cruise"]
  others  = ["climb", "elevation", "range of", "lap"]
  typical = [1000, 5e6]
  unnamed = "sole"
  reach   = "thread"
}

quantity "cruise_speed" {
  unit    = "m/s"
  names   = ["cruise speed", "cruising speed", "target speed", "average speed", "route speed"]
  hints   = ["speed", "cruise", "cruising", "steady", "pace"]
  symbols = ["v"]
  topic   = ["route", "stage", "leg", "trip", "course", "run", "rerun", "SoC", "feasible", "make", "drive", "distance", "cruise"]
  others  = ["wind", "headwind", "tailwind", "crosswind", "top speed", "max speed", "maximum speed", "speed limit"]
  typical = [1, 90]
  unnamed = "sole"
  reach   = "thread"
}

quantity "soc_start" {
  label   = "starting charge"
  unit    = ""
  names   = ["start SoC", "starting SoC", "initial SoC", "SoC start", "SoC at start", "SoC at the start", "starting charge", "initial charge", "starting state of charge"]
  hints   = ["start", "starting", "initial", "begin", "beginning", "depart", "departure", "departing", "leave with", "leave at", "leaving with", "leaving at", "set off", "setting off", "out with"]
  topic   = ["route", "stage", "leg", "trip", "SoC", "state of charge", "charge", "battery", "pack", "run"]
  typical = [0.5, 1]
  until   = "soc_end"
  reach   = "thread"
}

quantity "soc_end" {
  label = "final charge"
  unit  = ""
  names = [
    "end SoC", "ending SoC", "final SoC", "arrival SoC", "minimum SoC", "min SoC", "SoC end", "SoC floor", "SoC reserve", "SoC at the end",
    "SoC at the finish", "finish SoC", "final charge", "final state of charge",
  ]
  hints = [
    "end", "ending", "finish", "finishing", "final", "arrive", "arrival", "arriving", "reserve", "floor", "left", "remaining", "minimum",
    "down to", "keep", "keeping", "at least", "no lower than", "below", "above",
  ]
  topic   = ["route", "stage", "leg", "trip", "SoC", "state of charge", "charge", "battery", "pack", "run"]
  typical = [0, 0.7]
  limit   = true
  reach   = "thread"
}

quantity "route_energy" {
  unit    = "kWh"
  names   = ["route energy", "trip energy", "energy required", "required energy", "energy needed", "energy used"]
  hints   = ["need", "uses", "consumes", "consumption", "take", "requires", "cost"]
  symbols = ["E"]
  topic   = ["route", "stage", "trip"]
  typical = [0.02, 2000]
}

quantity "energy_budget" {
  unit    = "kWh"
  names   = ["energy budget"]
  hints   = ["budget", "available"]
  topic   = ["route", "stage", "trip"]
  typical = [0.02, 2000]
}

review "route" {
  checker = "route"
  when    = <<-CEL
    facts.exists(f, f.quantity in ['route_distance', 'cruise_speed']) &&
    facts.exists(f, f.quantity in ['soc_start', 'soc_end', 'route_energy']) ||
    facts.exists(f, f.quantity == 'route_distance') && facts.exists(f, f.quantity == 'cruise_speed') &&
    sources.exists(s, s.kind == 'message' && s.text.contains('@Rev'))
  CEL

  inputs = {
    mass_kg             = quantity.vehicle_mass.candidates[0].value
    alternative_mass_kg = [for m in quantity.vehicle_mass.others : m.value]
    Crr                 = quantity.rolling_resistance.value
    CdA                 = quantity.drag_area.value
    Cd                  = quantity.drag_area.stated ? null : quantity.drag_coefficient.value
    area_m2             = quantity.drag_area.stated ? null : quantity.frontal_area.value
    d_m                 = quantity.route_distance.value
    v_mps               = quantity.cruise_speed.value
    pack_kWh            = quantity.pack_energy.value
    soc_start           = quantity.soc_start.value
    soc_end             = quantity.soc_end.value
    rho                 = coalesce(quantity.air_density.value, 1.2)
    g                   = coalesce(quantity.gravity.value, 9.81)
  }
  either   = [["drag_area"], ["drag_coefficient", "frontal_area"]]
  optional = ["air_density", "gravity"]
  assumes  = ["A level road at a steady speed, with no regeneration and no auxiliary load."]
  matters  = "The driving plan rests on this energy."

  result "energy" {
    label   = "route energy"
    unit    = "kWh"
    printed = "route_energy"
    always  = true
    value   = outputs.cases["mass_${quantity.vehicle_mass.value}kg"].energy_kWh
  }

  result "budget" {
    label   = "energy budget"
    unit    = "kWh"
    printed = "energy_budget"
    always  = true
    value   = outputs.budget_kWh
  }

  result "top_speed" {
    label  = "fastest feasible speed"
    unit   = "m/s"
    always = true
    value  = outputs.cases["mass_${quantity.vehicle_mass.value}kg"].v_max_mps
  }

  check "feasible" {
    of      = "mass_${quantity.vehicle_mass.value}kg_feasible"
    result  = "energy"
    claim   = "the route is feasible"
    fails   = "the route is not feasible: it needs {energy} of a {budget} budget, which allows at most {top_speed}"
    matters = "At this speed the vehicle arrives below the charge that it must keep."
  }
}
