package docx

// The reasons for a gap.
const (
	embeddedDocument = "an embedded document is not read; open and save the file in Word to merge it"
	embeddedEquation = "an equation is an embedded object; retype it with Insert > Equation"
	equationField    = "an equation is an EQ field; retype it with Insert > Equation"
	missingPart      = "a header, a footer, a note or a diagram is missing or damaged"
	openField        = "a field is never closed, so the text after its start is not read"
)
