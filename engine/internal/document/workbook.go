package document

import (
	"github.com/threadrev/threadrev/engine/internal/document/internal/xlsx"
	"github.com/threadrev/threadrev/sdk"
)

// workbookOf returns a ledger's cells, each with its place in the blocks.
func workbookOf(ledger *xlsx.Ledger, blocks []Block) *sdk.Workbook {
	if ledger == nil {
		return nil
	}
	sheet := 0
	for i, b := range blocks {
		if i == 0 || b.Locator.Sheet != blocks[i-1].Locator.Sheet {
			sheet = ledger.Sheet(b.Locator.Sheet)
		}
		if b.Kind != Row {
			ledger.Locate(sheet, b.Locator.Cell, i, 0, len(b.Text))
		}
		for _, c := range b.Cells {
			// A cell that only pads its row may have its text in another block.
			if c.Start < c.End || c.Formula != "" || c.Value != nil {
				ledger.Locate(sheet, c.Ref, i, c.Start, c.End)
			}
		}
	}
	return ledger.Workbook()
}
