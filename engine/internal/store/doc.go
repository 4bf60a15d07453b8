package store

// The spool
//
// One transaction writes at a time, and storing a very large review can hold that lock for
// about a second. A delivery that has waited 20 ms for it is written to the spool, which does
// not need the lock, and is then acknowledged. On PostgreSQL the spool is a table, and on
// SQLite a second database.
//   - Once the lock is free, spooled deliveries are queued before any that came later, and are
//     then removed from the spool.
//   - If the process is killed, the next start takes them up. On PostgreSQL any replica does so
//     within a second.
//   - If the spool cannot be written, a warning is logged and the delivery waits for the lock.
//     It is not acknowledged until the spool or the inbox has it.
//
// Every job must be harmless to do twice, because one that is cut short is begun again.
//
// Erasure after an edit
//
// A reworded decision is a new record, and the old record loses the removed words. A decision
// that was recorded by the shortcut loses the words that its message loses, by an edit or a
// deletion. It keeps the figures that its thread's cards use.
//
// At the first start of a new build, and before a card is updated, each quotation of an edited
// message is compared with that message, and loses the words that the message no longer has.
// The event content_erased holds the new digests, so that the log's chain still verifies.
//
// Formats
//
// fixtures/stores keeps a backup in each released format. The tests restore each, verify it and
// carry on from it.
