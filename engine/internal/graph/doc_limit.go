package graph

// Two sources mean one quantity if three kinds of evidence add up to 3.
//
// How the sources stand:
//   - 3 if one names the other's file, a repository groups them as a design, or they have two
//     specific quantities in common. A document that names more than four files is an index, and
//     its naming them counts for nothing.
//   - 2 if they are among at most four in one thread.
//   - 1 if they are in one scope, or in a larger folder where one has a word of the other's title.
//   - 0 if they work out the same results, are numbered apart (P-101 and P-205), or only share a
//     folder.
//
// The name counts 1 if it has a word of its own, as "switch loss" does, and 0 if every design has
// it, as with "total mass".
//
// The values count 2 if they agree or did in an earlier version, 1 if they are within a factor of
// 3, and otherwise 0.
//
// Values that have never agreed need more, because a link between them is an error on a card.
// Unless the sources stand at 3, they must be within a factor of 3 and have a specific name.
// Between documents that are handed in together, any name of two words will do. In different
// threads, the titles must not be of different things.
