# What people ask of Rev in their own words, as regular expressions. They count
# in a mention, and in any reply in a thread that Rev follows.

requests {
  quiet = [
    "\\bonly\\b.{0,30}\\b(respond|reply|answer|speak|talk|post|chime in)\\b.{0,40}\\b(mention|tag|ping|@|ask)",
    "\\b(respond|reply|answer|speak|post)\\s+only\\b.{0,40}\\b(mention|tag|ping|@|ask)",
    "\\b(do ?n.?t|do not|stop)\\b.{0,15}\\b(respond|reply|answer|speak|post)\\w*\\b.{0,30}\\b(unless|until)\\b.{0,30}\\b(mention|tag|ping|@|ask)",
    "^\\W*rev\\W+(please )?(be quiet|quiet|hush|mute|stop (responding|replying|following))\\b",
  ]
  resume = [
    "\\b(you (can|may)|feel free to|please)\\s+(respond|reply|answer|speak( up)?|post|chime in|follow)\\b.{0,30}\\b(again|freely|normally|without)\\b",
    "^\\W*rev\\W+(please )?(resume|unmute|unquiet|follow (this|the) thread|(respond|reply) (normally|again|freely|to everything))\\b",
  ]
  show_work = [
    "\\bshow\\s+(me |us )?(the|your)\\s+(work|working|workings|maths?|calculations?|inputs)\\b",
    "\\bhow did you (get|compute|calculate|work out) (to )?(that|this|those|these|it|\\d)",
  ]
  what_if = [
    "\\b(re-?run|re-?do|re-?compute|re-?calculate|run|try|(re-?)?check)\\s+(that|this|it)\\b( again)?\\s+(with|at|for|using)\\b",
    "^\\W*(rev\\W+)?(please )?(re-?run|re-?compute|re-?calculate)( again)?\\s+(with|at|for|using)\\b",
    "\\bwhat if (it|that|this) (were|was|is)\\b",
    "^\\W*rev\\W+(and )?(what (if|about)|how about|suppose)\\b",
    "^\\W*rev\\W+(and |now |please |(can|could) you )*try\\b",
  ]

  # The whole message is thanks or assent, which gets no reply.
  thanks = [
    "^\\W*(rev\\b)?(\\W*\\b(thanks?( you)?|thx|ty|tyvm|ta|cheers|merci|danke|much appreciated|appreciated?( it)?|many|(so|very) much|a (lot|bunch|million)|great|nice( one| work| catch)?|good( bot| job| work| catch| to know)?|well (done|spotted)|perfect|awesome|brilliant|excellent|lovely|cool|neat|ok(ay)?|got it|understood|noted|makes sense|will do|sounds good|(that|this)(.s| is| was)? (helps|helpful|useful|great)|for (that|this|checking|the (help|check|catch|review))|pray|thumbsup|tada|mate|all)\\b(\\W+rev\\b)?)+[^\\w?]*$",
    "^\\W*rev[\\s,:]*(:?\\+1:?|[👍🙏🙌👌🎉❤]).{0,4}$",
  ]

  # The whole message asks after the card, or for another review. Only these are told that
  # the card still stands, so each pattern lists its words, and admits no other subject.
  recheck = [
    "^\\W*(rev\\W*)?$",
    "^(\\W*\\b(rev|hi|hey|ok|so|and|now|please|pls|(can|could|would|will) you|just))*\\W*\\b((re-?|double[- ]?|sanity[- ]?)?check|(re-?)?review|(re-?)?verify|re-?run|re-?do|re-?compute|re-?calculate|refresh|run|try|go over|look( at| over)?|(have|take) (a|another) look( at)?|again|once more)(\\W+(rev|please|pls|thanks|thank you|again|once more|one more time|now|today|for (me|us)|it|this|that|these|everything|all|of|the|my|our|whole|latest|new|attached|(\\w+ )?(card|thread|doc|documents?|files?|notes?|sheet|review|numbers|figures|maths?|calcs?|calculations?|results?|version)|sections? [\\d.]+|[rv]\\d[\\d.-]*|[\\w-]+\\.(md|txt|docx|xlsx|csv|pdf))\\b)*\\W*$",
    "^(\\W*\\b(rev|hi|hey|ok|so|and))*\\W*((is|are|does|do) )?((it|this|that|we|everything|(the|this|that|your) (card|review|finding|results?|numbers|doc|document)) )?(all )?(still )?(stands?|holds?|valid|current|good|ok|okay|fine|right|correct|true|up[- ]to[- ]date|stale|out of date)( now| today)?\\W*$",
    "^(\\W*\\b(rev|hi|hey|ok|so|and))*\\W*((has|did|is there) )?(anything (new|changed?|stale|moved?)|any (news|updates?|changes?)|what(.s| has| is)? (new|changed))( here| since( then| the card)?)?\\W*$",
  ]

  # A sentence of a reply that asks about values or versions. It changes nothing.
  inquiry = [
    "^\\W*(rev\\W+)?(and |so |but |please |(can|could) you )*(compare|diff|contrast|sweep|vary|plot|tabulate|explain|summari[sz]e|(tell|show|give|remind) (me|us))\\b",
    "^\\W*rev\\W+(and |so |but |please |(can|could) you )*(calculate|compute|work out|what|why|how|which|where|when|who)\\b",
    "^\\W*(rev\\W+)?(and |so |but )*(what|why|how|which|where|when|who|is|are|was|were|did|does|has|had)\\b.*\\?\\W*$",
    "^\\W*rev\\b.*\\b(vs|versus|differences? (between|from))\\b",
    "^\\W*(please )?try\\b.*\\d.*\\b(and|or)\\b.*\\d",
  ]

  # The words around one mention, which ask that person to review. From whoever asked Rev or
  # posted the document, that gives them a say in the thread, so each pattern is narrow.
  invitation = [
    "@[^\\s,:]+(?-i: \\p{Lu}[^\\s,:]*){0,2}[\\s,:–—-]+((can|could|would|will) you |please |pls |kindly |mind |to |for (your )?|ready for (your )?|over to you (to|for) )+((take a look|have a look|check( it| this)?) and )?(review(ing)?|approv(e|al|ing)|sign(ing)?([- ]?off)?)\\b",
    "(^\\W*|\\b(for|needs?|awaiting|pending) )(review|approval|sign[- ]?off) (by|from):? <?@",
    "\\b(reviewer|approver)( is|:) <?@",
  ]
  # The same words with one of these in them invite nobody.
  no_invitation = ["\\b(not?|never|nor|without|thanks?|thx|instead of|rather than|unless)\\b|n['’]t\\b"]
}

# What cards and records mask. A first group is kept.
secrets {
  patterns = [
    "(?s)-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)",
    "\\b(?:xox[a-z]|xapp)[-.][\\w.-]{8,}",
    "\\b(?:sk|rk)[-_][\\w-]{16,}",
    "\\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_)[\\w-]{16,}",
    "\\b(?:AKIA|ASIA)[0-9A-Z]{16}\\b",
    "\\bAIza[\\w-]{35}",
    "\\beyJ[\\w-]{8,}\\.[\\w-]{8,}\\.[\\w-]+",
    "(hooks\\.slack\\.com/)\\S+",
    "(://[^\\s:/@]+:)[^\\s/]+@",
    "(?i)(\\bbearer\\s+)[\\w.~+/=-]{12,}",
    "(?i)((?:password|passwd|passphrase|pwd|secret|api[ _-]?key|access[ _-]?key|private[ _-]?key)\\w*[\"']?\\s*[:=]\\s*)(?:\"[^\"]*\"|'[^']*'|\\S+)",
    # Tokens are also counted, so a figure or a short symbol is not one.
    "(?i)(token\\w*[\"']?\\s*[:=]\\s*)(?:\"[^\"]*\"|'[^']*'|[^\\s\\d(]\\S{3,}|\\d+[a-z]\\S{4,}|\\d{9,}\\S*)",
    "(?i)(\\b(?:password|passphrase) is )\\S+",
  ]
}
