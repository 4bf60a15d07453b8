package graph

// # Whether a figure in chat is a change
//
// Each figure in a message is paired with every quantity that it could be a value of. The best
// pairing is judged by the first of these rules that applies. "threadrev policy explain" and the
// log give the rule's name. The examples assume a note with a switch loss of 12 W.
//
//	another product                    No      "the KS-3 has 9 W", in a channel named for the KS-4
//	an example                         No      "the bench unit has 9 W"
//	another thread's request           No      a value that someone gives Rev in their own request
//	another document's thread          No      "loss is 9 W now", under another note
//	an earlier value                   Sure    "nvm, staying with 12 W"
//	the policy's name                  Sure    "the bus is 820 µF"
//	a part and its total               Sure    "a 140 µF snubber, so 820 µF", where 680 µF holds
//	another thing                      No      one of a policy's others, or P-204 for P-101
//	a supposition                      No      "we are not going to 15 W"
//	an answer                          Sure    "820", from the person whom the card asked
//	the old value                      Sure    "15 W, not 12"
//	the old value, of something else   Unsure  "fan loss is 15 W, not 12 W"
//	a row added                        Sure    "add a line for the strobe, 22 g", given a total
//	no input                           No      a figure about a result, or a value that nothing uses
//	a bound and no value               No      "must stay under 20 W", against an input
//	a word with no figure              No      "doubled", said of nothing that the document names
//	history                            No      "in 2019 it ran at 18 W"
//	a denial                           No      "15 W isn't happening"
//	another value's change             No      "9 W, not 7", where the quantity never had 7
//	a rating                           No      "the part can handle 30 W"
//	a price                            No      "the 20 W part is $3"
//	a measurement                      No      "we measured 13 W"
//	the same value                     Sure    "yes, 12 W", which supports it and changes nothing
//	no change                          No      the same value, said elsewhere
//	its name, in another kind of unit  Unsure  "retention is 120 days", for a bare 90
//	another kind of unit               No      the same, said elsewhere
//	a measured or quoted input         Unsure  "the spec says ambient is 50 °C"
//	its name                           Sure    "switch loss is 15 W now"
//	a correction                       Sure    "sorry, 14", right after the author's own change
//	the only one of its kind           Sure    "we're at 15 W now", where one input is in watts
//	far in size                        No      "it's 200 W now"
//	no name and no unit                No      "room 14"
//	something else                     No      "the cooling fan is 9 W"
//	unexplained, in the thread         Unsure  any other new figure with an input's dimension
//	a change nearby                    Unsure  a figure in the channel with five points or more
//	no sign of a change to it          No      anything else in the channel
//
// For a document's own quantities, "its name" and "the only one of its kind" add up points for
// where the message was posted, how fully it names the quantity, how plainly it announces a
// change, and how well the unit and the size fit. Words for things that the document lacks take
// points away. Seven points are enough to be sure. weight.go has the points, and the cases that
// no sum can make sure. The thread of a document that feeds a card counts as the card's own.
//
// The aim on unfamiliar wording is to follow 75 % of changes in the thread and 60 % in the
// channel, and to follow or ask about 90 % and 80 %. A batch of fixtures/changes should have at
// most one false alarm, and needless questions on at most 10 % of the messages that change
// nothing. The scores in docs/changes.md meet only the share followed in the channel.
//
// # Which value holds
//
// A quantity's statements are applied oldest first. A value is retired when a later one takes
// its place. Where nothing retires one of two values, both hold.
//
//   - A replacement ("X, not Y") retires the value that it names. Stating that value again is a
//     conflict, unless the words take the change back.
//   - An update ("is now X") retires what was stated before it. A document that is posted with
//     or after the update and says otherwise is a conflict.
//   - A bare contradiction is a conflict. For a document's own quantity, a value that comes with
//     a reason or an occasion is an update.
//   - A correction retires its author's last value, or their document's if only one holds. From
//     anyone else it is an update.
//   - The person whom a card asked retires every other value by a replacement, a correction or a
//     plain answer in the thread. So does a recorded decision by someone with a say. Anyone's
//     word against that is a conflict, and so is a decision by someone with no say.
//   - A doubt adds a candidate to the next review, and makes no card stale. It ends with a change,
//     with the value that it is about, or when its author states a value.
//   - A new version leaves each value that it repeats as it was, holding or retired. A message
//     that posts a document does not retire what someone else said in another thread.
//   - A quantity whose reach is the thread has the value that the thread last gave it.
//   - A value that is rounded into another unit is no change. Nor is a relative change that only
//     explains the value that already holds, such as "added 140 µF" after "820, not 680".
//   - One document gives a quantity at most 64 candidates. Further ones are taken for a log.
//
// A reply of "no" undoes an order such as "make the loss 15 W". Any other negative reply undoes
// it too, but also has its author asked.
