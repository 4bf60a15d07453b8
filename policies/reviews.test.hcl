# The people and the values are synthetic.

test "a precharge time that does not follow" {
  document "precharge.md" {
    text = "The precharge resistor is 470 Ω and the bus capacitance is 2 mF. The bus reaches 99.9 % in 6.91 s."
  }
  finding {
    outcome = "discrepancy"
    row {
      computed = 6.493
      matches  = false
    }
  }
}

test "a correction elsewhere makes the bus miss its timer" {
  message {
    channel = "ks4-electrical"
    text    = "@Rev the precharge resistor is 470 Ω, the bus capacitance is 680 µF, the precharge threshold is 99.9 % and the relay closes at 2.5 s."
  }
  message {
    channel = "mv2-purchasing"
    text    = "The bus is 900 µF, not 680."
  }
  message {
    channel = "ks4-purchasing"
    text    = "The bus is 820 µF, not 680."
  }
  finding {
    status  = "stale"
    outcome = "clean"
  }
  finding {
    outcome = "discrepancy"
    row {
      computed = 2.662
      passes   = false
    }
  }
}

test "discharge to a safe voltage" {
  document "discharge.md" {
    text = <<-TEXT
      # Discharge

      The bus voltage is 400 V and the bus capacitance is 1 mF. The discharge resistor is 4.7 kΩ.
      The bus discharges to 60 V in 8.9 s.
    TEXT
  }
  finding {
    outcome = "clean"
    row {
      computed = 8.916
      matches  = true
    }
  }
}

test "a route that two masses disagree on" {
  document "params.csv" { text = "Parameter,Value,Unit\nMass,290,kg\nCrr,0.0048,\nCdA,0.12,m²\nPack energy,5.2,kWh\n" }
  message {
    from    = "priya"
    channel = "ks4-sim"
    files   = ["params.csv"]
    history = true
  }
  message {
    from    = "priya"
    text    = "The mass may be 28 kg low."
    history = true
  }
  message { text = "@Rev run the 220 km route at 22 m/s, from 96 % to 40 %." }
  finding {
    outcome = "discrepancy"
    asks    = ["priya"]
    row { computed = 3.0447 }
  }
}
