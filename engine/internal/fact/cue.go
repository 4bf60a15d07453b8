package fact

// A Cue is the part that a phrase plays in a sentence. A policy lists the
// phrases for each; one that starts with "^" counts only at a clause's start.
// docs/reading.md describes them with examples.
type Cue string

// The cues that give a sentence its shape.
const (
	Filler       Cue = "filler" // one of several words hides the cues inside it
	Neutral      Cue = "neutral"
	Article      Cue = "article"
	Belonging    Cue = "belonging"
	Link         Cue = "link"
	Owning       Cue = "owning"
	Copula       Cue = "copula"
	Approximate  Cue = "approximate"
	And          Cue = "and"
	Or           Cue = "or"
	From         Cue = "from"
	To           Cue = "to"
	By           Cue = "by"
	Conjunction  Cue = "conjunction"
	Consequence  Cue = "consequence"
	Contrast     Cue = "contrast"
	Subordinate  Cue = "subordinate"
	Speaker      Cue = "speaker"
	Including    Cue = "including"
	Verbal       Cue = "verbal"
	Abbreviation Cue = "abbreviation"
	Inflection   Cue = "inflection"
	Perfect      Cue = "perfect"
	Preterite    Cue = "preterite"
	Elided       Cue = "elided" // each entry is a unit
)

// The cues that keep a figure from being the design's value.
const (
	Aside      Cue = "aside"
	Bound      Cue = "bound"
	Extreme    Cue = "extreme"
	Lower      Cue = "lower"
	Demand     Cue = "demand"
	Rating     Cue = "rating"
	Permits    Cue = "permits"
	Observed   Cue = "observed"
	Abroad     Cue = "elsewhere"
	ExampleCue Cue = "example"
	Worked     Cue = "worked"
	Instance   Cue = "instance"
	History    Cue = "history"
)

// The cues of stance and change.
const (
	Rejects     Cue = "rejects"
	Rejected    Cue = "rejected"
	Formerly    Cue = "formerly"
	Bygone      Cue = "bygone"
	Past        Cue = "past"
	Quoting     Cue = "quoting"
	Correction  Cue = "correction"
	Update      Cue = "update"
	Adopts      Cue = "adopts"
	Hypothesis  Cue = "hypothesis"
	Negation    Cue = "negation"
	Denial      Cue = "denial"
	Question    Cue = "question"
	Presupposes Cue = "presupposes"
	Doubts      Cue = "doubt"
	Request     Cue = "request"
	MoreBy      Cue = "more_by"
	LessBy      Cue = "less_by"
	MoreAfter   Cue = "more"
	LessAfter   Cue = "less"
	Adds        Cue = "adds"
	Rise        Cue = "rise"
	Away        Cue = "away"
	Fall        Cue = "fall"
	TooHigh     Cue = "too_high"
	TooLow      Cue = "too_low"
	Elapsed     Cue = "elapsed"
)

// The cues of one message's bearing on another.
const (
	Proposal     Cue = "proposal"
	Accepts      Cue = "accepts"
	Assents      Cue = "assents"
	Declines     Cue = "declines"
	Retracts     Cue = "retracts"
	Regrets      Cue = "regrets"
	Misplaces    Cue = "misplaces"
	Acknowledges Cue = "acknowledges"
	Defers       Cue = "defers"
	Keeps        Cue = "keeps"
	Affirms      Cue = "affirms"
	SectionWord  Cue = "section"
)

// The cues of names that sources share.
const (
	Incidental  Cue = "incidental"
	Commonplace Cue = "commonplace"
	Genre       Cue = "genres"
	Distinct    Cue = "distinct"
	Synonyms    Cue = "synonyms" // each entry is several words, which stand for the first
)

// The cues of tables and of documents' versions.
const (
	MainColumn    Cue = "main_column"
	OldColumn     Cue = "old_column"
	UnitColumn    Cue = "unit_column"
	DocumentNoun  Cue = "document"
	Relies        Cue = "relies"
	Older         Cue = "older"
	Newer         Cue = "newer"
	VersionWord   Cue = "version"
	VersionPrefix Cue = "version_prefix"
	Ordinal       Cue = "ordinal"
	Supersedes    Cue = "supersedes"
	Revised       Cue = "revised"
	Displaces     Cue = "displaces"
	Displaced     Cue = "displaced"
)

// The cues whose phrases stand for something, and are given as "phrase=meaning".
const (
	Spelling  Cue = "spellings" // a unit
	Month     Cue = "months"    // its number
	Period    Cue = "periods"   // about how many days ago
	Numeral   Cue = "numerals"  // a number, or a figure with its unit
	Factor    Cue = "factors"   // what a value is multiplied by
	Ambiguous Cue = "ambiguous" // the units that it may also be, with spaces between
	Further   Cue = "further"   // how many there then are, or 1 for one more than there were
	Place     Cue = "places"    // in a list, from 1
)

// Cues lists every cue whose phrases stand alone.
var Cues = []Cue{
	Filler, Neutral, Article, Belonging, Link, Owning, Copula, Approximate, And, Or, From, To, By, Conjunction, Consequence, Contrast,
	Subordinate, Speaker, Including, Verbal, Abbreviation, Inflection, Perfect, Preterite, Elided,
	Aside, Bound, Extreme, Lower, Demand, Permits, Rating, Observed, Abroad, ExampleCue, Worked, Instance, History,
	Rejects, Rejected, Formerly, Bygone, Past, Quoting, Correction, Update, Adopts, Hypothesis, Negation, Denial, Question, Presupposes, Doubts, Request,
	MoreBy, LessBy, MoreAfter, LessAfter, Adds, Rise, Fall, Away, TooHigh, TooLow, Elapsed,
	Proposal, Accepts, Assents, Declines, Retracts, Regrets, Misplaces, Acknowledges, Defers, Keeps, Affirms, SectionWord,
	Incidental, Commonplace, Genre, Distinct, Synonyms, MainColumn, OldColumn, UnitColumn, DocumentNoun, Relies, Older, Newer, VersionWord, VersionPrefix, Ordinal,
	Supersedes, Revised, Displaces, Displaced,
}

// Glossaries lists the other cues.
var Glossaries = []Cue{Spelling, Month, Period, Numeral, Factor, Further, Ambiguous, Place}

// The parts that a quantity's own phrases play.
const (
	name   Cue = "name"
	hint   Cue = "hint"
	symbol Cue = "symbol"
	topic  Cue = "topic"
	leaves Cue = "leaves"
	other  Cue = "other"
	part   Cue = "part"
)
