package document

// Rules that hold for every format:
//   - A gap has a locator and a reason, so that it is listed as unchecked. A photo, a logo, a
//     signature, a link, an empty form field and a page number are not gaps.
//   - Hidden text is never put in a block. Cards, answers, the console and a model all quote from
//     blocks, so none of them can show it.
//   - Text has the colour of its ground if red, green and blue each differ by at most 16 in 255.
//   - A picture that is taller than an inch and smaller than 40% of a page, or has a caption, is a
//     gap only if an equals sign, its description or the words before it point to a formula.
//   - Towards the limit on cells, an empty cell counts for nothing, but a row counts for at least
//     an eighth of its table's width. A cell counts once more for each 512 bytes of its text and
//     formula.
//   - The limit on a file's size is applied before it is read, the one on its unpacked size from
//     its ZIP directory, and the one on pages before the first page is read. For Word, that is
//     the count that the file records.
//   - Every reader stops within a second of being cancelled.
//
// The readers have fuzz targets, such as FuzzText, FuzzWord, FuzzSheet and FuzzPage:
//
//	go test ./engine/internal/document -run '^$' -fuzz FuzzText -fuzztime 1m
