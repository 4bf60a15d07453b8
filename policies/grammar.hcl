# The small words of English, which give a sentence its shape. Letter case,
# plurals, hyphens and apostrophes do not matter in any list.

wording {
  # Words that name nothing. Any other word may be a thing of its own, as "trailer" is in "trailer mass".
  # A phrase here is an idiom, and hides the cues inside it.
  filler = [
    "been", "being", "am", "has", "have", "had", "having", "do", "does", "did", "will", "shall", "can", "should", "there",
    "here", "what", "who", "how", "why", "where", "then", "as", "with", "without", "w", "also", "just", "still", "only",
    "exactly", "really", "some", "all", "both", "either", "any", "than", "too", "very", "again", "already", "yes", "yep",
    "yeah", "yup", "yea", "no", "nope", "nah", "ok", "okay", "fyi", "btw", "psa", "note", "nb", "heads", "hey", "hi", "hello",
    "folks", "guys", "everyone", "thanks", "thx", "cheers", "pls", "plz", "lol", "haha", "ugh", "argh", "oh", "ah", "hmm",
    "wait", "um", "tbh", "imo", "afaik", "tho", "re", "gives", "gave", "given", "gets", "got", "get", "comes", "came", "come",
    "goes", "go", "went", "gone", "going", "gonna", "sits", "sat", "stays", "remains", "totals", "makes", "made", "make",
    "puts", "put", "set", "out", "up", "down", "off", "back", "assume", "assumes", "means", "found", "find", "see", "saw",
    "seen", "us", "me", "them", "him", "her", "today", "tonight", "tomorrow", "yesterday", "morning", "afternoon", "monday",
    "tuesday", "wednesday", "thursday", "friday", "well", "holds", "measures", "took", "taken", "turns", "brings", "takes",
    "like", "need", "one", "two", "three", "four", "five", "six", "fine", "good", "great", "right", "team", "keep", "kept",
    "left", "leaves", "ends", "lands", "landed", "works", "worked", "runs", "ran", "uses", "used", "using", "try", "tried",
    "want", "know", "think", "thought", "look", "looks", "feel", "let", "lets", "call", "bit", "lot", "little", "much",
    "many", "more", "less", "most", "same", "such", "other", "even", "ever", "yet", "soon", "later", "first", "next", "last",
    "quick", "small", "big", "large", "sure", "clear", "done", "ready", "plus", "per", "via", "across", "through", "over",
    "under", "between", "against", "along", "inside", "toward", "including", "incl", "anymore", "currently", "finally",
    "fact", "reality", "practice", "theory", "end", "way", "thing", "stuff", "side", "case", "point", "reminder", "news",
    "info", "record", "reference", "chosen", "chose", "picked", "pick", "selected", "sized", "fitted", "fit", "bought",
    "order", "ordered", "sent", "ship", "build", "becomes", "fixed", "hard", "coded", "calc", "calculation", "calculated",
    "compute", "math", "result", "answer", "yields", "place", "stands", "spec", "review", "section", "sec", "fig", "figure",
    "table", "diagram", "caption", "schematic", "drawing", "text", "bom", "datasheet", "report", "page", "draft", "plan",
    "must", "might", "may", "could", "would", "every", "each", "whole", "own", "please", "u", "ur", "gotta", "wanna", "ya",
    "till", "upon", "nearly", "almost", "barely", "slightly", "if anyone", "if that matters", "if that helps", "if it helps",
    "if you ask me", "if you missed", "if you haven't", "if you're", "if you want", "if you need", "if you can",
    "let me know if", "lmk if", "sorry if", "don't forget", "do not forget", "no change", "not changed", "hasn't changed",
    "no changes", "nothing new", "never mind", "ended up", "ends up", "end up", "set up", "came up", "hooked up", "wired up",
    "adds up", "add up", "added up", "adding up", "heads up", "sum up", "start up", "power up", "all up", "high voltage",
    "low voltage", "high side", "low side", "high power", "low ESR", "as well", "as long as", "so far", "time required",
    "required time", "time it takes", "required for", "required to", "self test", "in fact", "not only", "why not",
    "state of charge", "at the end of the day", "cover", "manage", "attain", "achieve", "ensure", "provide", "consists",
    "contains", "comprises", "present", "obtain", "become", "begin", "expect", "expected", "exist", "happen", "help", "mean",
    "seem", "tell", "turn", "wish", "sorry", "apologies", "regards", "kindly", "further", "total", "corresponding", "above",
    "below", "following", "long", "fast", "quickly", "enough", "near", "close", "far", "safe", "safely", "hot", "cold",
    "happy", "nice", "bad", "easy", "possible", "able", "funny", "actual", "best", "better", "worse", "else", "something",
    "anything", "everything", "somebody", "someone", "done when", "done at", "done once", "double", "triple", "differ",
    "stores", "lasts", "claim", "accept", "afford", "arrive", "believe", "bring", "carry", "continue", "give", "include",
    "indicate", "learn", "mention", "notice", "offer", "prefer", "realise", "realize", "remain", "remember", "show", "stay",
    "suggest", "understand", "weigh", "wrote", "written", "told", "heard", "felt", "knew", "meant", "spoke", "brought",
    "became", "began", "gotten", "shown", "stuck", "swung", "grown", "overnight", "week", "weekend", "day", "night",
    "evening", "earlier", "ago", "afterwards", "meanwhile", "instead", "otherwise", "anyhow", "indeed", "rather", "quite",
    "pretty", "plenty", "together", "overall", "always", "often", "perhaps", "conservative", "comfortable", "reasonable",
    "necessary", "available", "important", "accurate", "proper", "extra", "additional", "second", "third", "different",
    "previous", "bigger", "smaller", "larger", "higher", "lower", "reason", "issue", "problem", "mod", "rework", "decision",
    "meeting", "email", "chat", "discussion", "everybody", "anyone", "people", "lead", "director", "boss", "captain",
    "one sec", "a sec", "a second look", "off the sheet", "off the scales", "off the datasheet", "off the schematic",
    "off the drawing", "off the shelf", "off the top", "in case it matters", "in case you", "in case anyone",
    "proposal was accepted", "proposal is approved", "proposal was approved", "didn't realise", "didn't realize",
    "didn't know", "didn't notice", "did not realise", "did not realize", "hadn't noticed", "can't believe",
    "don't know if you", "fall", "dip", "i'd be ok", "i'd be okay", "i'd be fine", "i'd be happy", "i'd be comfortable",
    "i'd accept", "i'd allow", "would be acceptable", "double check", "double checked", "double checking", "triple checked", "twice a",
    "dropped off", "fine if we", "ok if we", "okay if we",
  ]

  article   = ["a", "an", "the", "our", "its", "my", "your", "this", "these", "those", "their"]
  belonging = ["of", "for", "on", "at", "in", "@"]
  link      = ["across", "with", "behind", "near", "beside", "inside", "between", "feeding"]
  including = ["with", "w", "incl", "including", "inc", "counting", "plus", "and", "+", "after"]
  owning    = ["of"]
  copula    = ["is", "are", "be", "equals"]
  approximate = [
    "about", "around", "roughly", "approx", "approximately", "circa", "ca", "some", "maybe", "just", "like", "nearer",
    "closer to", "more like",
  ]
  and  = ["and"]
  or   = ["or", "nor"]
  from = ["from"]
  to   = ["to", "into"]
  by   = ["by"]

  # These end a clause. A supposition carries on past a conjunction, but not past a contrast.
  conjunction = ["so", "because", "since", "which", "while", "whereas", "cos", "cuz", "hence", "therefore", "thus"]
  contrast    = ["but", "however", "though", "although", "anyway"]
  # The conjunctions that lead to what has come of something.
  consequence = ["so", "hence", "therefore", "thus", "which"]
  # A name after one of these tells when, and is not what the figure measures: "the time before the relay closes".
  subordinate = ["before", "after", "until", "when", "once", "prior to"]
  # What comes before one of these is who speaks, and not what is spoken of.
  speaker = [
    "i", "we", "you", "they", "he", "she", "it", "that", "we're", "i'm", "we've", "we'll", "i've", "i'll", "they're",
    "they'll", "they've", "says", "said", "say", "told", "confirm", "confirmed", "agreed", "agrees", "approved", "approves",
    "ok'd", "okayed", "allows", "allowed", "permits", "wants", "reckons", "thinks", "decided", "asked", "reports", "signed",
    "cleared", "requires", "recommends", "specifies", "manual", "supplier", "vendor", "customer", "client", "rules", "stewards",
    "organisers", "organizers", "officials", "operations", "ops", "us", "me",
  ]
  # The word after one of these is a verb or an adjective, and so names nothing.
  verbal = [
    "i", "we", "you", "they", "he", "she", "we're", "i'm", "we've", "we'll", "i've", "i'll", "they're", "they'll", "they've",
    "will", "must", "should", "could", "might", "let's", "is", "are", "was", "be", "too", "very", "please", "can", "may",
  ]

  # Qualifiers that leave a thing what it was: "the total mass", unlike "the trailer mass".
  neutral = [
    "total", "overall", "main", "whole", "full", "actual", "real", "true", "correct", "final", "current", "present", "latest",
    "nominal", "design", "effective", "net", "combined", "entire", "system", "value", "figure", "number", "built",
    "production", "hv", "dc", "high", "voltage", "traction", "film", "electrolytic", "bulk", "race", "official", "baseline",
    "average", "usable", "single", "coefficient", "coeff", "loaded", "laden", "rev", "constant", "power", "wirewound",
    "wound", "ceramic", "aluminium", "aluminum", "clad", "chassis mount", "fixed", "installed", "equivalent", "lumped",
    "hardware", "hw", "board", "circuit", "unit", "assembly", "stage", "part", "est", "gross", "flat", "positive",
    "constraint", "criterion", "setting", "parameter", "assumption", "rps", "qps", "tps", "req", "each", "typ", "typical", "worst",
  ]

  # Endings of words that are no nouns, and short forms whose dot ends no sentence.
  inflection = ["ed", "ing", "ly"]
  perfect    = ["has", "have", "been", "being", "i've", "we've", "they've", "got", "just"] # before a verb that tells of a recent event
  preterite  = ["ed"]                                                                      # of a verb that tells of something done
  abbreviation = [
    "approx", "ca", "cf", "eg", "fig", "ie", "incl", "max", "min", "nom", "rev", "typ", "vs", "coeff", "sec", "est", "ver",
    "jan", "feb", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec",
  ]

  # Numbers in words. One with a unit stands for a term of a request, or for how much something changes by.
  numerals = {
    one      = 1, two = 2, three = 3, four = 4, five = 5, six = 6, seven = 7, eight = 8, nine = 9, ten = 10, eleven = 11, twelve = 12
    twenty   = 20, thirty = 30, forty = 40, fifty = 50, sixty = 60, seventy = 70, eighty = 80, ninety = 90, hundred = 100
    thirteen = 13, fourteen = 14, fifteen = 15, sixteen = 16, seventeen = 17, eighteen = 18, nineteen = 19, thousand = 1000

    "and a half"   = 0.5, "half a" = 0.5, "half an" = 0.5, "a pair of" = 2, "a quarter of a" = 0.25
    "half"         = "50 %", "a half" = "50 %", "a quarter" = "25 %", "a third" = "33.333 %", "a fifth" = "20 %", "a tenth" = "10 %"
    "full battery" = "100 %", "full pack" = "100 %", "full charge" = "100 %", "fully charged" = "100 %", "full" = "100 %"
  }

  # Spellings of units, beyond those that the SDK reads. One letter counts only if it touches the number.
  spellings = {
    "mfd"         = "µF", "mfds" = "µF", "mmfd" = "pF", "u" = "µF", "µ" = "µF", "μ" = "µF", "ufd" = "µF", "mics" = "µF", "mikes" = "µF"
    "micro farad" = "µF", "micro farads" = "µF", "micro-farad" = "µF", "micro-farads" = "µF", "r" = "Ω", "mR" = "mΩ"
    "J/kgK"       = "J/(kg·K)", "kJ/kgK" = "kJ/(kg·K)", "W/mK" = "W/(m·K)", "W/m2K" = "W/(m²·K)", "W/m²K" = "W/(m²·K)", "US gpm" = "gpm"
    "/s"          = "1/s", "/sec" = "1/s", "/min" = "1/min", "/h" = "1/h", "/hr" = "1/h"
    "quid"        = "GBP", "bucks" = "USD"
    "fpm"         = "ft/min", "sqmm" = "mm²", "sq mm" = "mm²"
    "per cent"    = "%", "pc" = "%", "kms" = "km", "klicks" = "km", "mi" = "mi", "kilos" = "kg", "msecs" = "ms"
    "points"      = "%", "pts" = "%", "pp" = "%", "percentage points" = "%"
    "mps"         = "m/s", "ms-1" = "m/s", "m s-1" = "m/s", "m/sec" = "m/s", "km an hour" = "km/h", "miles an hour" = "mph", "km/hour" = "km/h"
    "sqm"         = "m²", "sq m" = "m²", "sq. m" = "m²", "square metres" = "m²", "square meters" = "m²"
    "kw h"        = "kWh", "kw-h" = "kWh", "kilowatt hours" = "kWh", "kilowatt-hours" = "kWh", "kilowatt-hour" = "kWh"
  }
}
