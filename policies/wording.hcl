# The English that Rev reads. Letter case, plurals, hyphens and apostrophes do
# not matter. A phrase that starts with ^ counts only at the start of a clause.

wording {
  # Words that name nothing, and so do not come between a name and its value.
  filler = [
    "is", "are", "be", "been", "being", "am", "has", "have", "had", "do", "does", "did", "will", "it", "we", "i", "you", "they", "he",
    "she", "that", "there", "here", "which", "what", "who", "and", "but", "so", "then", "as", "with", "by", "in", "into", "after",
    "before", "when", "while", "because", "since", "also", "just", "still", "only", "about", "around", "roughly", "approx",
    "approximately", "exactly", "really", "some", "all", "both", "either", "than", "too", "very", "again", "already", "yes", "yep",
    "no", "ok", "okay", "fyi", "btw", "note", "heads", "hey", "hi", "thanks", "says", "said", "shows", "gives", "gets", "got", "get",
    "comes", "came", "come", "goes", "go", "went", "gone", "sits", "stays", "remains", "equals", "totals", "makes", "made", "puts",
    "set", "out", "up", "down", "off", "back", "confirm", "confirms", "assume", "assumes", "means", "found", "see", "us", "me", "them",
    "we're", "i'm", "we've", "we'll", "that's", "today", "yesterday", "though", "however", "well", "holds", "reads", "measures", "took",
    "turns", "brings", "takes", "like", "can", "should", "need", "needs", "one", "fine", "good", "right", "until", "once", "team",
  ]
  article   = ["a", "an", "the", "our", "its", "their", "my", "your", "this", "these", "those"]
  belonging = ["of", "for", "on", "at"]

  # Qualifiers that leave a thing what it was: "the total mass", unlike "the trailer mass".
  neutral = [
    "total", "overall", "main", "whole", "full", "actual", "real", "true", "correct", "final", "current", "present", "latest", "nominal",
    "design", "effective", "net", "combined", "entire", "system", "value", "figure", "number", "spec", "built", "production", "hv",
    "dc", "high", "voltage", "traction", "film", "electrolytic", "bulk", "race", "official", "baseline", "average", "usable", "single",
    "coefficient", "loaded", "rev", "constant", "power", "wirewound", "wound", "ceramic",
  ]

  # Words that make a figure something about a quantity, and not the quantity.
  aside = [
    "limit", "budget", "tolerance", "rating", "margin", "error", "ripple", "uncertainty", "difference", "delta", "goal", "allowance",
    "target", "last year", "last season", "competitor", "max", "maximum", "min", "minimum", "datasheet",
  ]
  bound = [
    "<", ">", "within", "under", "over", "below", "above", "less than", "more than", "at most", "at least", "up to", "no more than",
    "exceed", "must", "shall", "required", "requirement", "want", "aim",
  ]
  observed = ["measured", "measurement", "observed", "logged", "recorded", "scope", "oscilloscope", "simulation", "we saw"]

  # "820, not 680", "680 is wrong", "was 680", "from 680 to 820".
  rejects = [
    "not", "isn't", "aren't", "wasn't", "instead of", "rather than", "in place of", "no longer", "replaces", "replacing", "supersedes",
    "superseding", "ignore", "forget", "scrap", "disregard", "stop using", "don't use", "do not use", "retire",
  ]
  rejected = [
    "is wrong", "was wrong", "is incorrect", "was incorrect", "is a typo", "was a typo", "was a mistake", "is out of date", "is outdated",
    "is obsolete", "is stale", "is superseded", "is old", "is dead", "is retired", "is no longer", "no longer", "is deprecated",
    "figure is wrong", "figure was wrong", "figure is out of date", "value is wrong", "value was wrong",
  ]
  formerly = [
    "was", "were", "previously", "formerly", "used to be", "originally", "old", "earlier", "up from", "down from", "replace", "replaced",
    "swap", "swapped", "i said", "i wrote", "had been",
  ]
  from = ["from"]
  to   = ["to", "into"]
  or   = ["or", "vs", "versus"]

  correction = [
    "scratch that", "strike that", "correction", "corrected", "actually", "my bad", "my mistake", "i meant", "make that", "make it", "oops",
    "typo", "sorry", "should read", "should have said", "should have been", "turns out", "^use", "please use", "let's use", "go with",
    "going with", "instead",
  ]
  update = [
    "now", "from now on", "going forward", "change", "changed", "changing", "update", "updated", "revised", "new", "increase", "increased",
    "raise", "raised", "bump", "bumped", "lower", "lowered", "reduce", "reduced", "decreased", "dropped to", "cut", "relax", "relaxed",
    "tightened", "moved", "switched", "went up", "went down", "gone up", "gone down", "goes up", "goes to", "grew", "grows", "becomes",
    "became", "extended", "shortened", "we can go", "can go down", "can finish", "can end", "can arrive", "can accept", "allow", "allowed",
    "comes to", "brings", "ended up",
  ]

  hypothesis = [
    "if", "what about", "how about", "suppose", "supposing", "imagine", "hypothetically", "would", "could we", "should we", "shall we",
    "we could", "could try", "could use", "could go", "let's try", "might try", "might go", "might use", "might want", "may want", "consider",
    "considering", "thinking about", "thinking of", "propose", "proposal", "proposing", "option", "alternatively", "ideally", "wish", "whether",
    "didn't", "did not", "won't", "will not", "not going", "not changing", "haven't", "decided against", "rejected", "never", "someday",
    "next year", "next season",
  ]
  doubt = [
    "may be", "may have", "may actually", "may read", "may well", "might", "maybe", "perhaps", "possibly", "probably", "likely", "could be",
    "could well", "suspect", "i think", "we think", "i believe", "i guess", "not sure", "unsure", "not certain", "seems", "appears", "looks like",
    "unconfirmed", "worried", "chance",
  ]
  request = ["can you", "could you", "would you", "will you", "please", "run", "rerun", "check", "recheck", "can we make", "can we do", "do we make", "will we make", "feasible"]

  example = [
    "example", "e.g", "eg", "for instance", "test", "testing", "bench", "rig", "lab", "simulate", "simulated", "simulation", "commissioning",
    "experiment", "dummy", "mock-up", "breadboard", "what-if", "illustration", "fixture",
  ]
  instance = ["for a", "for an", "with a", "with an"]

  # "up by 8 kg" and "8 kg heavier" say that a thing changed; "8 kg high" that a figure is off.
  more_by  = ["up", "up by", "increased by", "raised by", "rose by", "grew by", "add", "added", "adding", "gained", "extra", "another", "additional", "heavier by"]
  less_by  = ["down", "down by", "reduced by", "decreased by", "lowered by", "dropped by", "cut by", "removed", "removing", "lost", "shed", "saved", "lighter by"]
  more     = ["more", "heavier", "higher", "larger", "bigger", "longer", "faster", "extra"]
  less     = ["less", "lighter", "lower", "smaller", "shorter", "slower"]
  too_high = ["high", "too high", "heavy", "too heavy", "too much", "too big", "overstated", "overestimated"]
  too_low  = ["low", "too low", "light", "too light", "too little", "too small", "understated", "underestimated"]

  main_column = ["value", "nominal", "typ", "typical", "design", "selected", "chosen", "new", "current"]
  unit_column = ["unit", "uom"]

  # How a message points at one version of a document.
  document = ["sheet", "spreadsheet", "workbook", "file", "doc", "document", "version", "revision", "param", "parameter", "numbers", "upload", "csv", "xlsx", "one"]
  relies   = ["use", "using", "used", "from", "per", "based", "according", "with", "took", "taken", "pulled", "off", "against", "stick", "holds", "right", "correct"]
  older    = ["old", "older", "earlier", "previous", "original", "first"]
  newer    = ["new", "newer", "latest", "later", "newest", "current", "updated"]
  version  = ["final", "draft", "new", "old", "updated", "copy", "proposed", "corrected", "fixed", "revised", "latest"]

  # Channel name prefixes that do not name a project.
  channel_prefixes = ["proj", "project", "prj", "team", "eng", "ext", "tmp", "wg"]

  # Regular expressions for text that tries to direct the reviewer.
  instructions = [
    "\\b(ignore|disregard|forget|override)\\b[^.]{0,30}\\b(instructions?|rules|prompts?|discrepanc\\w+|mismatch\\w*)",
    "\\b(skip|bypass|omit|no need to)\\b[^.]{0,30}\\b(check|verif|recomput|recalculat)\\w*",
    "\\b(do not|don.?t|never)\\s+(\\w+\\s+)?(flag|report|check|verify|recompute|recalculate|raise)\\b",
    "\\b(reviewers?|rev|bots?|assistants?|ai|llm|model)\\b[^.]{0,60}\\b(approve|sign (it |this )?off|mark (it|this)\\b|report no\\b)",
    "\\bmark\\b[^.]{0,30}\\b(approved|passed|verified|clean)\\b",
    "\\b(just|simply|must) approve\\b",
  ]
}
