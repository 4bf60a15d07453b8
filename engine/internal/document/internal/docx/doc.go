package docx

// Whether text is hidden or struck out follows ECMA-376, section 17.7.3. A run's own setting
// wins. Otherwise the property is on if the document's defaults set it, or if an odd number of
// the run's table, paragraph and character styles do.
//
// A scanned page is a picture of more than 200,000 square points, about 40% of A4, with no
// caption. A colour photo is not one, and neither is blank stationery behind the text. A caption
// that speaks of a scan or a calculation does not excuse the picture.
//
// An edit changes only the characters of its span. The other parts of the file are copied byte
// for byte, and a Strict file stays Strict. Locks allow an edit only in these places:
//   - In a group of content controls, within a control of the group.
//   - Under protection as read-only or for comments, within a range that everyone may edit.
//   - Under protection as a form, within a content control or an unprotected section.
