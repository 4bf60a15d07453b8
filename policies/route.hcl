# Whether a vehicle can drive a route at a steady speed on the charge allowed.

quantity "route_distance" {
  unit = "m"
  names = [
    "route length", "route distance", "stage length", "stage distance", "trip distance", "leg distance", "race distance",
  ]
  hints = [
    "route", "distance", "dist", "length", "stage", "leg", "trip", "course", "loop", "run", "drive", "round", "journey",
    "ride", "tour",
  ]
  symbols = ["d"]
  topic = [
    "route", "stage", "leg", "trip", "course", "loop", "SoC", "state of charge", "feasible", "feasibility", "cruise",
    "cruising", "strategy", "Crr", "CdA", "rolling resistance",
  ]
  signs = ["km", "km/h"]
  others = [
    "climb", "elevation", "range of", "lap", "away", "so far", "next stage", "next leg", "other stage", "other leg",
    "last stage", "previous stage",
  ]
  typical = [1000, 5e6]
  unnamed = "sole"
  reach   = "thread"
}

quantity "cruise_speed" {
  unit    = "m/s"
  names   = ["cruise speed", "cruising speed", "target speed", "average speed", "avg speed", "route speed", "v_cruise"]
  hints   = ["speed", "velocity", "cruise", "cruising", "steady", "pace", "average", "avg", "hold", "slow", "slow down"]
  symbols = ["v"]
  shares  = ["route_distance"]
  others = [
    "wind", "headwind", "tailwind", "crosswind", "gust", "top speed", "max speed", "maximum speed", "speed limit", "v_max",
  ]
  typical = [1, 90]
  spread  = 1.7
  unnamed = "sole"
  reach   = "thread"
}

quantity "soc_start" {
  label = "starting charge"
  unit  = ""
  names = [
    "start SoC", "starting SoC", "initial SoC", "SoC start", "SoC initial", "SoC init", "SoC at start", "SoC at the start",
    "starting charge", "start charge", "initial charge", "departure SoC", "starting state of charge",
    "initial state of charge", "start state of charge", "SoC0",
  ]
  hints = [
    "start", "starting", "initial", "begin", "beginning", "depart", "departure", "departing", "leave", "leaving",
    "leave with", "leave at", "set off", "setting off", "set out", "roll out", "out with", "charged to", "charge to",
    "got us to", "morning SoC", "window",
  ]
  topic   = ["charge", "battery", "pack"]
  shares  = ["route_distance"]
  typical = [0.5, 1]
  spread  = 1.6
  implied = true
  unnamed = "sole"
  until   = "soc_end"
  reach   = "thread"
}

quantity "soc_end" {
  label = "final charge"
  unit  = ""
  names = [
    "end SoC", "ending SoC", "final SoC", "arrival SoC", "minimum SoC", "min SoC", "SoC end", "SoC final", "SoC min",
    "SoC floor", "SoC reserve", "SoC limit", "SoC target", "target SoC", "reserve SoC", "SoC at the end", "SoC at end",
    "SoC at the finish", "finish SoC", "final charge", "final state of charge", "end state of charge",
    "minimum state of charge", "SoCf", "SoC_f", "SoC1",
  ]
  hints = [
    "end", "ending", "finish", "finishing", "final", "arrive", "arrival", "arriving", "land", "landing", "get in", "come in",
    "reserve", "floor", "cutoff", "cut-off", "buffer", "left", "remaining", "minimum", "min", "down to", "drain to", "dip to",
    "keep", "keeping", "at least", "no lower than", "no less than", "below", "above", "in the pack", "in the battery",
    "at the line", "go down to", "go to", "discharge to", "discharged to", "run down to", "hold back", "kept", "as low as",
    "lower bound", "lower limit", "getting in", "in the tank", "come back with", "get back with", "on arrival", "on return",
    "finish on", "finish at", "finish with", "arrive with", "arrive on", "arrive at", "end on", "end at", "end with",
    "destination", "fall to", "drop to", "sink to", "take it to", "go as low as",
  ]
  topic   = ["charge", "battery", "pack"]
  shares  = ["route_distance"]
  others  = ["grade", "gradient", "slope", "rain", "cloud", "humidity", "efficiency", "chance", "done"]
  typical = [0, 0.7]
  spread  = 5
  implied = true
  unnamed = "sole"
  limit   = true
  reach   = "thread"
}

quantity "vehicle_mass" {
  unit = "kg"
  names = [
    "mass", "vehicle mass", "total mass", "gross mass", "car mass", "race mass", "all-up mass", "all-up weight",
    "vehicle weight", "total weight", "gross weight", "car weight", "race weight", "car weighs", "vehicle weighs", "GVW",
    "GVM", "m_total", "m_veh", "m_vehicle", "veh mass", "mass with driver", "weight with driver", "mass incl driver",
    "mass including driver", "and driver mass", "+ driver mass", "test weight", "test mass", "operating mass",
    "operating weight", "running mass", "racing weight", "simulated mass", "sim mass", "+ driver", "plus driver", "+ rider",
    "incl rider", "incl. rider", "including rider", "incl. driver", "including driver",
  ]
  hints = [
    "weight", "weighs", "weighed", "weigh-in", "re-weigh", "reweigh", "re-weighed", "reweighed", "car", "vehicle", "scales",
    "with driver", "all-up", "weighbridge", "load cell", "with rider",
  ]
  symbols = ["m"]
  topic = [
    "car", "vehicle", "re-weigh", "reweigh", "re-weighed", "reweighed", "reweighing", "weigh-in", "sim", "mass", "scales",
    "weight",
  ]
  shares = ["route_distance"]
  others = [
    "unsprung", "sprung", "kerb", "curb", "empty", "dry", "corner", "axle", "per wheel", "pack mass", "battery mass",
    "pack weight", "battery weight", "pack weighs", "battery weighs", "without driver", "trailer",
  ]
  parts   = ["ballast", "payload", "driver", "canopy", "fairing", "roll cage", "bodywork", "chassis"]
  typical = [20, 50e3]
  spread  = 1.5
  implied = true
}

quantity "rolling_resistance" {
  unit = ""
  names = [
    "Crr", "C_rr", "C_r", "f_r", "RRC", "rolling resistance", "rolling coefficient", "rolling coeff", "rolling drag",
    "rolling friction", "roll resistance", "rolling res", "mu_r", "rr coeff", "mu_roll", "c_roll", "f_roll", "k_roll",
    "rolling loss", "tyre loss", "tire loss",
  ]
  topic   = ["tyre", "tire", "coastdown", "coast-down"]
  shares  = ["route_distance"]
  typical = [0.0005, 0.1]
}

quantity "drag_area" {
  unit = "m²"
  names = [
    "CdA", "Cd A", "C_d A", "Cd×A", "C_dA", "CxA", "SCx", "drag area", "aero area", "aero drag", "effective frontal area",
    "drag coefficient × frontal area", "drag coefficient x frontal area", "drag coefficient times frontal area", "Cd x A",
    "drag-area product", "drag coefficient x area", "drag coefficient × area",
  ]
  topic   = ["aero", "wind tunnel", "CFD"]
  shares  = ["route_distance"]
  typical = [0.01, 10]
  implied = true
}

quantity "drag_coefficient" {
  unit    = ""
  names   = ["Cd", "C_d", "Cx", "Cw", "drag coefficient", "drag coeff", "coefficient of drag"]
  typical = [0.03, 2]
}

quantity "frontal_area" {
  unit    = "m²"
  names   = ["frontal area", "front area", "reference area", "A_f", "Af", "A_front", "cross section"]
  hints   = ["area", "frontal"]
  symbols = ["A"]
  topic   = ["drag", "Cd"]
  others  = ["array", "solar", "panel", "wetted"]
  typical = [0.1, 12]
  implied = true
}

quantity "air_density" {
  unit    = "kg/m³"
  names   = ["air density", "density of air", "rho", "ρ"]
  hints   = ["air", "density"]
  shares  = ["route_distance"]
  typical = [0.5, 1.6]
  implied = true
}

quantity "gravity" {
  unit    = "m/s²"
  names   = ["gravity", "gravitational acceleration"]
  symbols = ["g"]
  shares  = ["route_distance"]
  typical = [9.7, 10]
  implied = true
}

quantity "pack_energy" {
  unit = "kWh"
  names = [
    "pack", "pack energy", "pack capacity", "pack size", "battery", "batt", "battery capacity", "battery energy",
    "battery size", "usable energy", "usable capacity", "accumulator", "E_pack", "E_batt", "E_bat", "E_battery",
    "installed energy", "energy storage", "energy capacity",
  ]
  hints   = ["capacity", "on board", "onboard", "storage"]
  topic   = ["vehicle", "car"]
  shares  = ["route_distance"]
  others  = ["cell", "module", "auxiliary", "aux", "left", "remaining"]
  typical = [0.1, 2000]
  spread  = 1.5
  implied = true
}

quantity "route_energy" {
  unit = "kWh"
  names = [
    "route energy", "trip energy", "stage energy", "energy required", "required energy", "energy needed", "energy used",
  ]
  hints   = ["need", "uses", "consumes", "consumption", "take", "requires", "cost", "burns"]
  symbols = ["E"]
  shares  = ["route_distance"]
  typical = [0.02, 2000]
}

quantity "energy_budget" {
  unit    = "kWh"
  names   = ["energy budget"]
  hints   = ["budget", "available"]
  shares  = ["route_distance"]
  typical = [0.02, 2000]
}

review "route" {
  checker = "route"
  when    = <<-CEL
    facts.exists(f, f.quantity in ['route_distance', 'cruise_speed']) &&
    facts.exists(f, f.quantity in ['soc_start', 'soc_end', 'route_energy']) &&
    (facts.exists(f, f.quantity in ['route_distance', 'pack_energy']) || sources.all(s, s.kind == 'message')) ||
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
    max     = "budget"
    margin  = outputs.cases["mass_${quantity.vehicle_mass.value}kg"].margin_kWh
    claim   = "the route is feasible"
    fails   = "the route is not feasible: it needs {energy} of a {budget} budget, which allows at most {top_speed}"
    matters = "At this speed the vehicle arrives below the charge that it must keep."
  }
}
