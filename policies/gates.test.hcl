test "a mention is always answered" {
  message {
    text   = "@Rev hello"
    gates  = ["mentions"]
    effect = "answer"
  }
  finding { outcome = "unchecked" }
}

test "chatter meets silence" {
  message {
    text  = "Actually, lunch at noon?"
    gates = []
  }
  message {
    text  = "What if we tried 1 mF?"
    gates = []
  }
}

test "an upload is reviewed, and a sound one meets silence" {
  document "power.md" { text = "P = 12 V × 4 A = 48 W" }
  message {
    files  = ["power.md"]
    gates  = ["uploads"]
    effect = "review"
  }
  message {
    text  = "Could someone double-check this?"
    gates = ["review_wording"]
  }
}

test "a correction is reviewed even where there is no card yet" {
  document "power.md" { text = "Load current: I = 4 A\n\nP = 12 V × I = 48 W" }
  message { files = ["power.md"] }
  message {
    text  = "The load current is 5 A, not 4 A."
    gates = ["corrections"]
  }
  finding {
    outcome = "discrepancy"
    row {
      computed = 60
      matches  = false
    }
  }
}

test "a question to Rev in a followed thread needs no mention" {
  message { text = "@Rev 12 V × 4 A = 48 W" }
  message {
    text  = "Why does this matter?"
    gates = ["follow_up_questions"]
  }
  finding { outcome = "clean" }
}

test "only an owner decides on an edit" {
  document "power.md" { text = "P = 12 V × 4 A = 58 W" }
  message {
    from  = "dana"
    files = ["power.md"]
  }
  message {
    from   = "tom"
    click  = "approve"
    effect = "nothing"
  }
  message {
    from   = "dana"
    click  = "approve"
    effect = "allow"
  }
  finding {
    outcome = "discrepancy"
    says    = ["58 W → 48 W. Approved by dana."]
  }
}
