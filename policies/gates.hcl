# When Rev speaks. No gate is needed for a card to go STALE, and none can prevent it.

# In a direct message, and where the listen mode is "all", everything is a mention.
gate "mentions" {
  on   = "message"
  when = "message.mention"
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

gate "follow_threads" {
  on   = "follow"
  when = "true"
  then = "allow"
}

# Only a model can answer these. Without one, the review finds nothing new and is silent.
gate "follow_up_questions" {
  on   = "message"
  when = <<-CEL
    message.followed && message.text.matches(r'(?i)^\W*(why|how|what|which|where)\b.*\b(this|that|it|you|your|card)\b.*\?\s*$')
  CEL
  then = "review"
}

# Strangers and collaborators are refused before any approve gate is asked.
# Reviewers are those whom the requester or an uploader has let in. They let in nobody else.
gate "owners" {
  on   = "approve"
  when = <<-CEL
    user.role == 'authorized' ||
    user.id == finding.requester || user.id in finding.uploaders ||
    action != 'invite' && user.id in finding.reviewers ||
    action in ['dismiss', 'restore', 'decide'] && user.id in finding.asked
  CEL
  then = "allow"
}
