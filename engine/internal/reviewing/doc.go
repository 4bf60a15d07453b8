package reviewing

// A stale result must never be posted, so a finding is checked twice. The thread is first read
// from the chat once more. Then the transaction that stores the finding looks for changes that
// came in while the review ran. If an input has moved, publish_refused is logged, the runs are
// kept, and the review starts over. If the thread cannot be read, nothing is posted and the job
// is tried again. If the job is given up, whoever asked is told.
