package fact

// # How a figure gets its quantity
//
// A fact's [Grounds] say how sure the reader is.
//
//   - Named: a name is right by the figure, or a symbol is given it as a value.
//   - Hinted: a hint is by it and the text is on the topic, or another quantity in the sentence
//     identifies it (the time in "95 % after 0.96 s"), or it is the only figure of its kind in a
//     document or a request.
//   - Presumed: it is the only one of its kind in passing talk, or is in the past tense or under
//     a history heading, or is a bound on a result. A presumed value fills a gap, and never
//     disputes a stated one.
//
// An unknown word by a figure normally makes it some other thing's. It is still taken if:
//
//   - a document or a request gives two or more inputs and lacks one, and only this figure could
//     be it ("Wheel Crr, 0.0048");
//   - the text gives one input and lacks another, and the figure has that one's name;
//   - it reproduces a result that is not otherwise printed;
//   - it is the only figure of three or more digits within a factor of 2 of a main result, which
//     makes it a wrong result if it does not reproduce; or
//   - it is a total that differs from a stated part by the value that holds.
//
// # Worked examples
//
// These are examples, whose values are not the design's:
//
//   - a section under a heading such as "Bench test";
//   - a sentence with an example word or a supposition, up to the end of the paragraph that has
//     its result;
//   - a result that is stated with an input more than 1.4 times from the design's;
//   - a second result that is stated with another input, as at the other end of a design window;
//   - an input and then a result in one paragraph, in about the design's proportion;
//   - each column or row of a table that gives one input several values.
//
// A section headed "Worked example" is the design, unless an input is more than 1.4 times off.
//
// # Wording that has two readings
//
// "500 ms later" is added to the value if it is at most half of it, and is otherwise the value.
// "Acme's is now 820 µF", in the thread, updates a quantity that allows near unnamed values, if it
// is within a factor of 2. "63x170" is two lengths. A version's number comes from its file's
// name, or else its title, or else its message.
//
// # Tests
//
// fixtures/tellings holds synthetic conversations with model-labelled results. The rules have been
// fitted to them, so they catch regressions but do not measure accuracy.
