package layout

// A running header or footer is read once, without its page number, at the end of the section in
// which it first appears. The first page's header stays where it is.
//
// Headers, footers, footnotes and "continued" lines may stand between the parts of a table that a
// page break cuts. Whether rows in the same columns go on with the table depends on what opens
// the next page:
//   - Rows with no header do, unless the first part ended in a total above the lowest 30% of its
//     page.
//   - The same header does if the first part reached the lowest 30% of its page and did not end
//     in a total. The repeated header is dropped.
//   - A caption such as "Table 1 (continued)" always does.
//   - Another header, another caption, a heading or a sentence never does.
//
// A paragraph has the page on which it begins, and a table's row has its own page.
