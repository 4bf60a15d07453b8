package console

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/rig"
	"github.com/threadrev/threadrev/fixtures/office"
)

// approveAndDownload approves a conversation's last edit, and returns the copy.
func (s *site) approveAndDownload(conversation string) (name string, data []byte) {
	s.t.Helper()
	s.submit(conversation+"/click", s.button(conversation, "approve"))
	w := s.request(http.MethodGet, matches(s.await(conversation, "Download"), `href="([^"]*/files/[^"]*)"`)[0])
	return strings.TrimPrefix(w.Header().Get("Content-Disposition"), "attachment; filename="), w.Body.Bytes()
}

func TestLibreOfficeReadsTheCorrectedCopies(t *testing.T) {
	if _, err := exec.LookPath("soffice"); err != nil && os.Getenv("THREADREV_CI") != "" {
		t.Fatal("there is no soffice on PATH")
	} else if err != nil {
		t.Skip("there is no soffice on PATH")
	}
	s, profile := newSite(t), t.TempDir()
	workbook := office.Xlsx(office.Sheet{Name: "Heater", Rows: [][]any{
		{"Supply voltage", 24, "V"},
		{"Heater current", 2, "A"},
		{"Power", office.Cell{Value: 48, Formula: "B1*B2"}, "W"},
	}})
	for _, c := range []struct {
		upload         local.Upload
		correction, as string
		wanted         []string
		unwanted       string
	}{
		{s.document(example), "", "txt", []string{"is 6.49 s"}, "6.91 s"},
		{local.Upload{Name: "heater.xlsx", Data: workbook}, "The supply voltage is 12 V, not 24 V.", "csv", []string{"Supply voltage,12,V", "Power,24,W"}, "48"},
	} {
		conversation := s.say("/try", "", c.upload)
		if s.await(conversation, "watching"); c.correction != "" {
			s.say(conversation, c.correction)
			s.await(conversation, "Approve")
		}
		name, data := s.approveAndDownload(conversation)
		dir := t.TempDir()
		path := filepath.Join(dir, "copy"+filepath.Ext(name))
		rig.Must(t, os.WriteFile(path, data, 0o600))
		out, err := exec.CommandContext(t.Context(), "soffice", "-env:UserInstallation=file://"+profile, "--headless", "--convert-to", c.as, "--outdir", dir, path).CombinedOutput()
		text, errRead := os.ReadFile(filepath.Join(dir, "copy."+c.as))
		if err != nil || errRead != nil {
			t.Fatalf("LibreOffice, which needs Writer and Calc, did not open %s: %v, %v\n%s", name, err, errRead, out)
		}
		for _, want := range c.wanted {
			if !strings.Contains(string(text), want) {
				t.Errorf("%s lacks %q:\n%s", name, want, text)
			}
		}
		if strings.Contains(string(text), c.unwanted) {
			t.Errorf("%s still has %q:\n%s", name, c.unwanted, text)
		}
	}
}
