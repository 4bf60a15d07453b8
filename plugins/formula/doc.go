package main

// The labelled cases in testdata are synthetic and model-labelled, and the checker has been
// fitted to them. A case that is not met has a "limit" that says why. The manual has the scores.
//
// Each note in testdata/changes has a key that says how its results follow from its inputs.
// The tests change each input in turn, and each result must come to the key's value, or be open
// where the key says so. Seeded tests also write documents from random graphs, in ten styles,
// and compare each change with the graph's own values. Another plants limits in 20 wordings,
// and each verdict must turn when its bound is moved past the value.
//
// In testdata/limits, the manual's scores on unfamiliar wording are the sums for fields.txt,
// trades.txt, reports.txt, wordings.txt, studies.txt and sources.txt, each as it was first run.
//
//	go test ./plugins/formula -run 'AChange|ChangeNo|ChangesNo'
//	go test ./plugins/formula -run '^$' -fuzz Review
//	go test ./plugins/formula -run '^$' -bench Limits
