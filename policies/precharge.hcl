# Charging a DC bus through a resistor.

quantity "precharge_resistor" {
  unit = "Ω"
  names = [
    "precharge resistor", "pre-charge resistor", "precharge resistance", "pre-charge resistance", "charging resistor",
    "charge resistor", "inrush resistor", "soft start resistor", "R_pre", "R_pc", "R_precharge", "Rpre", "Rpc", "R_chg",
    "R_charge", "precharge R", "pre-charge R", "precharge res", "prechg resistor", "inrush limiter",
  ]
  hints = [
    "resistor", "resistance", "res", "series resistor", "series resistance", "limiting resistor", "limiter", "through", "via",
    "precharge", "pre-charge",
  ]
  symbols = ["R", "Rp", "R_p", "Rs", "R_s", "R_series"]
  topic = [
    "precharge", "pre-charge", "precharging", "pre-charging", "precharged", "precharger", "pre-charger", "prechg", "inrush",
    "soft start", "softstart",
  ]
  signs  = ["Ω", "F"]
  leaves = ["discharge", "discharging", "discharged", "bleed", "bleeder"]
  others = [
    "discharge", "discharging", "bleed", "bleeder", "thermistor", "NTC", "shunt", "sense", "pull-up", "pullup", "pull-down",
    "pulldown", "divider", "gate", "ESR", "coil", "insulation", "termination", "terminator", "internal", "LED", "balancing",
    "brake", "snubber", "wiring", "cable", "contact resistance",
  ]
  typical = [1, 50e3]
  unnamed = "sole"
  implied = true
}

quantity "bus_capacitance" {
  unit = "F"
  names = [
    "bus", "bus capacitance", "bus cap", "bus capacitor", "DC bus", "HV bus", "DC link", "dclink", "link capacitance",
    "link cap", "link capacitor", "Cbus", "Clink", "Cdc", "C_bus", "C_link", "TS capacitance", "tractive system",
    "inverter capacitance", "inverter cap", "controller capacitance", "controller cap", "load capacitance",
    "total capacitance", "bulk capacitance", "input capacitance", "total C", "bus C", "intermediate circuit",
  ]
  hints = [
    "capacitance", "capacitor", "cap", "capacitor bank", "cap bank", "bank", "link", "inverter", "motor controller",
    "controller", "ESC", "drive", "load", "total", "in total", "altogether", "all in", "reservoir", "electrolytic",
  ]
  symbols = ["C", "C_total", "C_tot", "C_dc", "C_in", "C_load"]
  topic   = ["contactor", "inverter", "motor controller", "capacitance", "cap bank", "capacitor bank"]
  shares  = ["precharge_resistor", "discharge_resistor"]
  others = [
    "bypass", "bootstrap", "Y cap", "Y capacitor", "CAN bus", "I2C", "LV", "LV bus", "rail", "regulator", "logger", "each",
    "apiece", "per module", "timing capacitor", "hold-up", "spares", "aux", "auxiliary", "DC-DC", "gate driver", "decoupling",
  ]
  parts   = ["snubber", "filter", "EMI filter"]
  typical = [10e-6, 1]
  unnamed = "near"
  sums    = true
  implied = true
}

quantity "bus_voltage" {
  unit = "V"
  names = [
    "bus voltage", "pack voltage", "battery voltage", "accumulator voltage", "link voltage", "system voltage",
    "supply voltage", "Vbus", "Vbat", "Vbatt", "Vpack", "V_bus", "V_bat", "V_pack",
  ]
  hints   = ["pack", "battery", "accumulator", "bus", "DC link", "supply", "source", "from", "system"]
  symbols = ["V", "U", "V0", "V_0", "U0", "U_0", "V_s", "Vs", "V_dc"]
  shares  = ["precharge_resistor", "discharge_resistor"]
  others  = ["coil", "logic", "cell", "rail", "LV", "auxiliary", "shutdown circuit", "equivalent", "rated", "rating"]
  typical = [20, 1500]
  unnamed = "sole"
  varies  = true # nominal and fully charged
}

quantity "charge_threshold" {
  unit = ""
  names = [
    "precharge threshold", "pre-charge threshold", "precharge target", "pre-charge target", "precharge percentage",
    "charge threshold", "completion threshold", "target fraction",
  ]
  hints = [
    "threshold", "to", "reach", "reaches", "reached", "reaching", "hit", "of pack", "of the pack", "of battery",
    "of the battery", "of bus", "of the bus", "of supply", "of the supply", "of final", "of the final", "charged", "point",
    "mark", "target", "criterion", "fraction", "level", "complete at", "done at", "Vpack", "Vbat", "Vbatt", "V_pack", "V_bat",
    "completion",
  ]
  symbols = ["f", "k"]
  shares  = ["precharge_resistor"]
  # The same threshold is written ln(1 - 0.95), ln(0.05) or ln(20).
  terms      = ["ln(1 -"]
  remainders = ["ln("]
  others = [
    "efficiency", "efficient", "duty", "SoC", "state of charge", "derated", "humidity", "done", "sure", "yield", "coverage",
  ]
  typical = [0.6, 0.99999]
  unnamed = "sole"
  varies  = true
}

quantity "time_constants" {
  label   = "number of time constants"
  unit    = ""
  hints   = ["τ", "tau", "RC", "R×C", "time constant"]
  shares  = ["precharge_resistor"]
  typical = [2, 10]
  reach   = "sentence"
}

quantity "relay_timer" {
  unit = "s"
  names = [
    "precharge timer", "pre-charge timer", "precharge timeout", "pre-charge timeout", "precharge delay", "pre-charge delay",
    "precharge window", "pre-charge window", "relay timer", "contactor timer", "relay delay", "contactor delay",
    "relay closes", "contactor closes", "relay close", "closes the relay", "closes the contactor",
    "closes the main contactor", "closes the main relay", "close timer", "close delay", "closing delay", "closes the main",
    "t_relay", "t_close", "t_timer", "t_timeout", "precharge wait", "precharge dwell", "relay closing time",
    "contactor closing time", "precharge ms",
  ]
  hints = [
    "timer", "timeout", "time-out", "delay", "window", "closes", "closed", "closing", "closure", "wait", "waiting", "dwell",
    "hold-off", "pulls in", "pull in", "pulled in", "engages", "engaged", "energised", "energized", "kicks in", "fires",
    "relay", "contactor", "firmware allows", "firmware gives", "times out", "time allowed", "allowed time", "commanded",
    "fw allows", "fw gives", "gives precharge", "allows precharge", "switched in", "switches in", "switches on", "bypasses",
    "bypassed", "shorts out", "shorted out", "countdown", "holds off", "latches", "turns on", "turned on", "cuts in",
    "comes in",
  ]
  topic  = ["relay", "contactor", "firmware", "fw", "BMS", "VCU", "AIR", "sequencer"]
  shares = ["precharge_resistor"]
  others = [
    "watchdog", "debounce", "bounce", "retry", "cool-down", "cooldown", "opens", "opened", "operate time", "overload", "pulse",
    "CAN timeout", "CAN bus", "heartbeat", "boot", "sleep", "fault", "buzzer",
  ]
  typical = [0.1, 60]
  limit   = true
}

quantity "charge_time" {
  unit = "s"
  names = [
    "precharge time", "pre-charge time", "charge time", "charging time", "time to charge", "time to reach",
    "time to precharge", "precharge duration", "precharge takes", "pre-charge takes", "time to target", "time to threshold",
    "charging takes", "ramp time",
  ]
  hints = [
    "time to", "reach", "reaches", "reached", "reaching", "hit", "take", "taking", "need", "precharges the",
    "pre-charges the", "charges to", "charges the", "charged", "charges in", "precharges in", "gets to", "get to",
    "gets there", "completes", "complete", "finishes", "settles", "settling time", "rises to", "time is", "time of",
    "time required", "time needed", "time taken", "this gives", "which gives", "that gives", "giving", "yields", "works out",
    "duration", "lasts", "ready", "time to completion", "took",
  ]
  symbols = [
    "t", "time", "t_pre", "t_pc", "t_c", "t_charge", "t_precharge", "t90", "t_90", "t95", "t_95", "t98", "t_98", "t99", "t_99",
    "t999", "t_999", "t_99.9", "t99.9", "t_99.5",
  ]
  shares  = ["precharge_resistor"]
  others  = ["boot", "cool", "sample", "response time", "switching", "relay takes", "contactor takes", "to open", "self test"]
  beside  = ["charge_threshold", "time_constants"]
  bound   = "relay_timer"
  scales  = "bus_capacitance"
  typical = [0.005, 600]
  # t_95 is the time to 95 %.
  subscript = "charge_threshold"
}

quantity "time_constant" {
  unit    = "s"
  hints   = ["time constant", "RC constant", "RC product"]
  symbols = ["τ", "tau", "RC"]
  shares  = ["precharge_resistor"]
  others  = ["thermal", "filter", "discharge"]
}

quantity "inrush_current" {
  unit  = "A"
  names = ["inrush", "inrush current", "peak precharge current", "initial precharge current"]
  hints = [
    "peak current", "initial current", "current peaks", "current starts", "starting current", "surge current", "at switch-on",
    "resistor sees", "first instant", "worst-case current",
  ]
  symbols = ["I_peak", "I_pk", "Ipk", "I_0", "I0"]
  shares  = ["precharge_resistor"]
  others  = ["without", "rated", "short circuit", "motor", "fuse", "discharge"]
}

quantity "peak_power" {
  unit   = "W"
  hints  = ["peak power", "peak dissipation", "initial power", "initial dissipation"]
  shares = ["precharge_resistor"]
  others = ["rated", "motor", "average", "discharge", "simulation"]
}

quantity "stored_energy" {
  unit = "J"
  hints = [
    "stored", "stores", "stored energy", "energy stored", "absorbs", "dissipates", "holds", "energy", "holding",
  ]
  shares = ["precharge_resistor"]
  others = ["rated", "rating", "pack", "battery", "accumulator", "segment", "withstand", "capability", "drawn", "total"]
  # A pack's watt-hours are the same dimension.
  typical = [0.01, 20e3]
}

review "precharge" {
  checker = "rc"
  when    = <<-CEL
    facts.exists(f, f.quantity == 'precharge_resistor') && facts.exists(f, f.quantity == 'bus_capacitance') ||
    (facts.exists(f, f.quantity in ['bus_capacitance', 'charge_time']) ||
     sources.all(s, s.kind == 'message')) &&
    sources.exists(s, s.text.matches('(?i)pre.?charg|soft.?start'))
  CEL

  inputs = {
    R_ohm          = quantity.precharge_resistor.value
    capacitances   = [for c in quantity.bus_capacitance.candidates : { label = c.label, C_F = c.value }]
    threshold      = quantity.charge_threshold.value
    time_constants = quantity.time_constants.value
    timer_s        = quantity.relay_timer.value
    V              = quantity.bus_voltage.value
  }
  either   = [["charge_threshold"], ["time_constants"]]
  optional = ["relay_timer", "bus_voltage"]
  matters  = "The relay's timer and the resistor's rating are set from these figures."

  result "charge_time" {
    label   = "time to charge"
    unit    = "s"
    printed = "charge_time"
    always  = true
    value = (quantity.time_constants.stated
      ? outputs.per_capacitance[quantity.bus_capacitance.label].t_time_constants_s
    : outputs.per_capacitance[quantity.bus_capacitance.label].t_threshold_s)
    also = outputs.per_capacitance[quantity.bus_capacitance.label].t_rule_of_thumb_s
  }

  result "time_constant" {
    unit    = "s"
    printed = "time_constant"
    value   = outputs.per_capacitance[quantity.bus_capacitance.label].RC_s
  }

  result "inrush_current" {
    unit    = "A"
    printed = "inrush_current"
    needs   = ["bus_voltage"]
    value   = outputs.peak_current_A
  }

  result "peak_power" {
    unit    = "W"
    printed = "peak_power"
    needs   = ["bus_voltage"]
    value   = outputs.peak_power_W
  }

  result "stored_energy" {
    unit    = "J"
    printed = "stored_energy"
    needs   = ["bus_voltage"]
    value   = outputs.per_capacitance[quantity.bus_capacitance.label].stored_energy_J
  }

  check "timer" {
    of      = "${quantity.bus_capacitance.label}_reaches_threshold_by_timer"
    result  = "charge_time"
    max     = "relay_timer"
    margin  = outputs.per_capacitance[quantity.bus_capacitance.label].margin_s
    claim   = "the bus is charged before the relay closes"
    fails   = "the bus reaches {charge_threshold} at {charge_time}, later than the {relay_timer} timer"
    matters = "The relay closes before the bus is charged, so its contacts take the rest of the inrush."
  }
}
