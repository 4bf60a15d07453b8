# When Rev speaks. No gate is needed for a card to go STALE, and none can prevent it.

gate "mentions" {
  on   = "message"
  when = "message.mention || channel.direct"
  then = "answer"
}

gate "uploads" {
  on   = "message"
  when = "size(message.documents) > 0"
  then = "review"
}

gate "review_wording" {
  on   = "message"
  when = <<-CEL
    (message.in_thread || size(facts) > 1) &&
    message.text.matches(r'(?i)\b(re-?check|check|review|verify|sign(ing)?[- ]?off|second pair of eyes)\b')
  CEL
  then = "review"
}

# A thread whose document was sound when it was posted has no card to go STALE.
gate "corrections" {
  on   = "message"
  when = "message.in_thread && facts.exists(f, f.change != '' && f.stance != 'tentative')"
  then = "review"
}

gate "owners" {
  on   = "approve"
  when = <<-CEL
    user.id == finding.requester || user.id in finding.uploaders ||
    action != 'edit' && user.id in finding.asked
  CEL
  then = "allow"
}
