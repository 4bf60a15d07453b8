package workspace

// Memory
//
// A reading is a document's text and figures as they are held in memory. These rules keep serve
// within 1 GB:
//   - A job that takes in an event or runs a review may use 4 MB of readings. One that needs
//     more is stopped, and begun again in the large lane, which runs one job at a time. That
//     does not count as a failed attempt.
//   - Files that unpack to 1 MB or more are parsed one at a time. That includes uploads in the
//     console, and the files that a catch-up finds.
//   - The cache of readings holds 64 MB, and always the newest reading. An older one is loaded
//     from the store when it is next needed.
//
// The review command reads its files without holding the store's write lock, so that it can run
// beside serve.
