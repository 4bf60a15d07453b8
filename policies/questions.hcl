# How people ask Rev about a design, as regular expressions. A pattern only suggests a kind
# of question: it is taken for that kind if it also has the names and figures that the kind needs.

questions {
  calculate = [
    "\\b(calculate|compute|convert|evaluate|work out)\\b",
    "^\\W*\\d[^=]*([*/^×÷+]|\\s(in|into|to|as)\\s+\\S+\\W*$)",
    "^\\W*(sqrt|ln|log|exp|sin|cos|tan|pi)\\b",
  ]
  changes = [
    "\\b(changed|moved|diff|differences?|differs?|different|deltas?|changelog|history|compare|comparison|vs|versus|updated|happened)\\b",
    "\\b(what.?s|what is|anything) new\\b",
    "\\b(any|the|list|recent|what) changes\\b|\\bchanges? (since|between|from|in|this|today|lately|recently)\\b",
  ]
  worst_case = [
    "\\bworst[- ]?case\\b|\\bat worst\\b|\\b(tolerances?|tolerancing|corners?|extremes?|stack[- ]?up|wcca?)\\b",
  ]
  solve = [
    "\\b(max|maximum|min|minimum|largest|smallest|biggest|highest|lowest|longest|shortest|heaviest|lightest|hottest|coldest|fastest|slowest|thickest|thinnest|widest|narrowest|fewest|greatest|the most|the least)\\b",
    "\\bhow (\\w+ ){1,5}(can|could|may|must|should|need|needs|before|until|till|have to|do we need|would we need)\\b",
    "\\b(at|above|below|beyond|past|up to|from|for|with) (what|which)\\b",
    "\\b(what|which)\\b.*\\b(gives?|gets? (us|me|it)|yields?|makes?|hits?|reach(es)?|breaks?|takes|puts?|brings?|needed|need|required|allowed|allowable|permissible|acceptable|keeps?|can we (use|afford|take|go|run|tolerate)|just (meets?|pass(es)?))\\b",
    "\\b(solve|break[- ]?even|goal[- ]?seek|back[- ]?(solve|calculate)|before (we|it|the|something|anything)|until (we|it|the))\\b",
    "\\b(range|window|values?)\\b.*\\b(ok|okay|works?|allowed|acceptable|pass(es)?|safe|valid)\\b|\\b(allowed|allowable|acceptable|valid|safe) (range|window|values)\\b",
    "\\bfind\\b.*\\b(where|that|which|so|for)\\b",
  ]
  sweep = [
    "\\b(sweep|plot|graph|chart|vary|varying|varies|scan|tabulate|table|curve|step)\\b",
    "\\b(try|run|show|check|test)\\b.*\\d.*(\\bto\\b|\\bthrough\\b|\\.\\.|\\d[-–]\\d|\\bbetween\\b)|\\b(across|over the range|anywhere|as a function of)\\b|\\bbetween \\W?\\d",
    "\\bhow does\\b.*\\b(change|vary|move|scale|behave)s? (with|as|over)\\b",
  ]
  rank = [
    "\\b(matters?|counts?|hurts?|helps?|affects?|drives?|influences?|moves?|contributes?|impacts?|changes?|effect|impact|influence)\\b.*\\bmost\\b",
    "\\bmost (important|sensitive|influential|significant|critical|effect|impact|influence|leverage)\\b|\\b(sensitivity|sensitivities|sensitive|rank|ranking|tornado|dominates?|dominant|levers?|knobs?)\\b",
    "\\b(biggest|largest|main|key|top|strongest|greatest|major|primary) (\\w+ )?(drivers?|factors?|contributors?|effect|impact|influence|inputs?|parameters?)\\b",
    "\\bwhat(.?s| is)? (drives|driving|matters|killing|kills|eating|eats|hurting|limiting)\\b",
  ]
  why = [
    "\\b(why|how come|derivation|derived?|explain|break ?down|trace|justify)\\b|\\bwalk (me|us) through\\b|\\bbreak \\w+( \\w+)? down\\b",
    "\\bwhere\\b.*\\b(come|comes|came|coming) from\\b|\\bwhere(.?s| is| was)\\b.*\\bfrom\\b",
    "\\bhow\\b.*\\b(calculated|computed|worked out|obtained|arrived? at|get to|got to|come (to|about)|(you|we|they) (get|got|calculate|compute|work out))\\b",
    "\\bwhat (does|do|is)\\b.*\\b(depend|rest|rely|based|made (up )?of)( on)?\\W*$",
    "\\b(what|which)( \\w+)? (goes|go|feeds?|went) into\\b|\\b(inputs|working|workings|maths?|formula|calculation) (for|of|to|behind)\\b|\\bwhat(.?s| is) behind\\b|\\bwhat makes up\\b",
  ]
  what_if = [
    "\\b(if|suppose|supposing|assume|assuming|imagine|say|try|trying|with|at|for|using|use|given|were|would|could|instead|compare|vs|versus|swap|switch|go to|went|when)\\b",
    "\\b(what|how) about\\b|\\b(can|should) (we|i)\\b|\\b(effect|impact) of\\b|\\b(is|are)\\b.*\\d.*\\b(ok|okay|enough|fine|safe|too \\w+)\\b|\\bwill\\b",
    "^\\W*(and|also|plus)\\b.*\\d",
  ]
  depends = [
    "\\b(depends?|dependents?|dependenc(y|ies)|dependent|rests?|rel(y|ies)|downstream|affects?|affected|impacts?|impacted|effect|influences?|feeds?|touch(es)?|knock-on|ripples?)\\b",
    "\\b(what|who|which)( \\w+)? (uses?|references?|needs)\\b|\\bwhere\\b.*\\b(used|use|referenced)\\b",
    "\\b(if|when)\\b.*\\b(chang(e|es|ed)|mov(e|es|ed))\\b|\\b(chang(e|es)|mov(e|es)|breaks?|happens?)\\b.*\\b(if|when|with)\\b",
  ]
  margin = [
    "\\b(margins?|headroom|head room|slack|leeway|wiggle room|limits?|tightest|requirements?|constraints?)\\b",
    "\\bhow (close|near|tight|far)\\b|\\b(room|to spare|in hand)\\b|\\b(within|in|out of|meet|meeting|under|over) (the )?(spec|budget)\\b",
  ]
  value = [
    "\\b(what|whats|which|who|when|where|how (much|many|big|long|large|high|heavy|hot|fast|thick|wide))\\b",
    "\\b(value|remind|tell me|show|give me|look up|latest)\\b|\\?",
  ]

  # The figures of such a sentence change nothing, if it is said to Rev or in a thread.
  explores = [
    "^\\W*(and |so |but |ok |now |please |(can|could) you )*(what(.?s| is| would be)? (if|happens)|what would|suppose|supposing|imagine|sweep|plot|graph|vary|tabulate|solve|rank|convert|why (is|are|does|do|did|was))\\b",
    "^\\W*(and |now |run |do |show |me |what.?s |what is |the |a )*(worst[- ]?case|tolerance (analysis|stack))\\b",
    "^\\W*(and |so |now |please |(can|could) you )*(try|compare)\\b.*\\d.*(\\b(and|or|to|vs)\\b|,|/).*\\d",
    "^\\W*(and |so )*(what(.?s| is) the (max|min|largest|smallest|biggest|highest|lowest)\\w*|how (\\w+ ){1,5}(can|could|before|until)|at what)\\b",
    "^\\W*[\\d./]+\\s*\\S{1,8}\\s+(in|into)\\s+([^\\d\\s]{1,4}|[^\\d\\s]+/[^\\d\\s]+)\\W*$",
  ]
  # So do those that these words lead up to, in a reply to Rev, and all that follow such an opening.
  terse = [
    "^\\W*(\\S+ ){1,6}(with|for|if|when|assuming|using|vs|versus)\\b([^,]|,\\s*(\\d|$))*$",
    "^\\W*(the )?(max|min|largest|smallest|biggest|highest|lowest|longest|shortest)\\w*\\b.*\\b(that|to keep|to stay|before|until|without)\\b",
  ]
  opener = ["^\\W*(and |so )?(what if|what happens if|suppose|supposing|imagine)\\b[^\\d]*[?:.]\\s*(\\pL|$)"]
  # A figure stays a fact if it is stated before anything supposes it: "sweep done, the loss is now 22 W".
  supposes = ["\\b(if|suppose|supposing|imagine|assuming|what|whats|why|how|which|try|when)\\b", "\\b(with|using|that)\\b[^,]*$"]
  states = [
    "\\b(is|are|was|has|have|now|we|we.?re|we.?ll|i|i.?m|it.?s|that.?s|let.?s|go|goes|going|went|came|stay|staying|stick|sticking|use|make|set|check|review|verify)\\b",
    "\\b(changed|bumped|dropped|raised|lowered|increased|decreased|reduced|swapped|switched|updated|measured|replaced|ordered|settled|ended|opted|agreed)\\b",
  ]

  # Such a message is a question even with no question mark, and is never taken for a request for a card.
  interrogative = ["^\\W*(and |so |but |ok |now )*(what|whats|why|how|which|who|where)\\b"]
  # Such a question is answered even if its message has a file or a new value, and so gets a card as well.
  pointed   = ["\\b(matters? (the )?most|sensitivity|what depends on|what(.?s| has)? changed|what(.?s| is) the (worst[- ]?case|max|min))"]
  builds_on = ["\\b(also|too|as well|on top|in addition|then|same)\\W*$|^\\W*(and|also|now|then|plus)\\b|\\b(also|on top of that|same but)\\b|\\b(run|rerun|redo|try) (that|this)\\b"]
  condition = ["\\b(if|when|assuming|unless|suppose)\\b"]

  largest = [
    "\\b(max|maximum|largest|biggest|highest|longest|heaviest|hottest|fastest|thickest|widest|greatest|most|up|increased?|rise|raise|grow|more|above|beyond)\\b",
    "\\bhow (high|big|large|long|heavy|hot|warm|fast|thick|wide)\\b",
  ]
  smallest = [
    "\\b(min|minimum|smallest|lowest|shortest|lightest|coldest|slowest|thinnest|narrowest|fewest|least|down|decreased?|reduced?|drop|fall|shrink|less)\\b",
    "\\bhow (low|small|short|light|cold|slow|thin|narrow|few|little)\\b",
  ]

  lead = [
    "^\\W*?((so|and|ok|hey|quick one|please|can you|could you)[\\s,:]+)*(what.?s|what is|what are|whats|how much is|calculate|compute|convert|evaluate|work out)\\b[\\s:]*",
    "^\\W*how many (?P<unit>\\S+) (is|are there in|are in|are|in)\\s+",
  ]
  into = ["^(in|into|to|as)$"]
  operators = {
    plus    = "+", minus = "-", times = "*", "multiplied by" = "*", "divided by" = "/", over = "/", of = "*"
    squared = "^2", cubed = "^3", "to the power of" = "^", "square root of" = "sqrt", "in parallel with" = "||"
  }

  # What may stand between two figures, or between a figure and its name.
  break   = ["[,;?\\n]|\\.\\s|\\b(and|but|if|when|while|with|before|until|then|so)\\b"]
  listing = ["^,?\\s*(and|or|vs\\.?|versus|then|&|/|,)?\\s*\\+?$"]
  ranging = ["^((up |down )?to|through|thru|till|until|-|–|—|\\.{2,3}|…|->|→)\\s*\\+?$"]
  giving  = ["^((is|are|was|were|be|been|becomes?|became|goes|go|went|set|at|to|of|from|now|only|just|about|around|actually|really|still|between|=|:|→|->|~|≈|\\(|±|\\+/?-|\\+)\\s*)*$"]
  naming  = ["^((for|of|on|as|in|to|from|off|the|a|an|our|more|less|extra|tolerance)\\s*)*$"]

  # What comes right before a figure, and for the last two right after it.
  between       = ["\\bbetween$"]
  plus_or_minus = ["(±|\\+/?[-−]|\\bplus or minus|\\\\pm|\\b(off|out) by( up to)?|\\bgive or take)$"]
  step          = ["\\b(steps? of|step( size)?|every|increments? of|by|in)\\W*$"]
  rises         = ["\\b(rises?|rose|increases?|increased|grows?|grew|climbs?|gains?|jumps?)$"]
  falls         = ["\\b(falls?|fell|drops?|dropped|decreases?|decreased|shrinks?|shrank|sags?)( by)?$"]
  rather        = ["\\b(not|instead of|rather than|in place of|was|from the current)$"]
  supposing     = ["\\b(with|using|given|assuming|if)( an?)?$"]
  past          = ["\\b(last|past|previous|since|in)$"]
  points        = ["^[\\s-]*(points?|pts|steps?|values|samples)\\b"]
  times         = ["^\\s*(x|×|times)(\\W*$|\\s+\\pL)"]

  tolerant   = ["±|\\bplus or minus\\b|\\+/?-|\\\\pm|\\b(tol|tolerances?)\\b"]
  everything = ["\\b(everything|all|every|each)\\b"]

  today      = ["\\btoday\\b|\\bthis (morning|afternoon)\\b"]
  yesterday  = ["\\byesterday\\b|\\bovernight\\b|\\b(last|past) (day|night)\\b"]
  this_week  = ["\\bthis week\\b"]
  last_week  = ["\\b(last|past|previous) week\\b|\\b(lately|recently)\\b"]
  this_month = ["\\bthis month\\b"]
  last_month = ["\\b(last|past|previous) month\\b"]
  weekdays   = ["\\bmon(day)?\\b", "\\btue(s|sday)?\\b", "\\bwed(nesday)?\\b", "\\bthu(rs|rsday)?\\b", "\\bfri(day)?\\b", "\\bsaturday\\b", "\\bsunday\\b"]

  # Each of these may stand for anything that has such a unit, whatever its document calls it.
  measures = {
    power       = "W", dissipation = "W", loss = "W", voltage = "V", current = "A", resistance = "Ω", capacitance = "F", inductance = "H"
    temperature = "K", force = "N", mass = "kg", time = "s", duration = "s", frequency = "Hz", energy = "J", speed = "m/s", pressure = "Pa"
    distance    = "m", area = "m²", volume = "m³", flow = "m³/s", cost = "$"
  }

  # Words that name nothing by themselves, and those that may stand inside a name.
  fillers = [
    "what whats what's which who whom whose when where why how much many is isn't are was were be been being do does did don't has have had got get",
    "can can't could may might must shall should will won't would i i'm me my we we're we've us our you your it its it's this that these those there here they",
    "and or but if so then than not no nor as to from with without by about into over under up down out off before after until till between since while",
    "please pls thanks hey hi ok okay rev now currently presently today still again right just exactly really actually even also too yet ever else anyway",
    "value number figure latest newest set said say says stated chose chosen picked decided changed change last using use used assume assumed assuming",
    "tell show give remind look find see know want need needed required list agreed holds hold stands stand come comes came work working worked moment day killing eating limiting dominate downstream",
    "big small large long short high low heavy light hot cold fast slow thick thin wide far close near tight left end ended draw take go going",
    "max maximum min minimum largest smallest biggest highest lowest longest shortest heaviest most least more less any all some each every anything something everything",
    "margin headroom slack leeway limit room spare spec requirement constraint tightest allowed allowable afford tolerate miss missed break broken exceed hit reach fail pass meet violate blow bust",
    "worst case tolerance corner extreme sweep plot graph chart vary try step point table range matter sensitivity sensitive rank ranking driver lever knob important",
    "depend dependent affect affected effect impact influence drive driving happen move moved input parameter result output thing design doc document note sheet workbook card thread",
    "suppose imagine instead compare versus vs diff difference different new version revision explain derive derived calculated computed keep stay make run analysis overall",
  ]
  # These make the name of a result that of its bound.
  bounds = ["limit requirement"]
  links  = ["of the for in on at per a an"]
}
