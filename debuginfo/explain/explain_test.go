package explain_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet"
	"github.com/goblet-jit/goblet/debuginfo/explain"
	"github.com/goblet-jit/goblet/lir/abi"
	"github.com/goblet-jit/goblet/nodes"
)

const hostile = `</title><script>document.title="broken"</script>"\`

func record(t *testing.T) *explain.Recorder {
	r := &explain.Recorder{Source: func(nodes.Source) string { return "for i < n\r\n  sum = (sum*i - n) + n " + hostile }}
	c, err := goblet.NewCompiler(goblet.WithObserver(r.Observer()), goblet.WithTarget(abi.AMD64))
	if err != nil {
		t.Fatal(err)
	}
	one := []nodes.Type{nodes.I32}
	g, err := c.Build(hostile, nodes.Signature{Params: one, Results: one}, func(b *nodes.Builder) {
		b.At("sum.src", 1, 1)
		n, sum := b.Param(0), b.Var(b.Param(0))
		b.For(b.Int(nodes.I32, 1), n, func(i nodes.ID) {
			b.At("sum.src", 2, 3)
			b.Set(sum, b.Add(b.Sub(b.Div(b.Get(sum), i), n), n))
		})
		b.Return(b.Get(sum))
	})
	if err == nil {
		err = c.Optimize(context.Background(), g)
	}
	if err == nil {
		_, err = c.Listing(context.Background(), g)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestTextAndDOT(t *testing.T) {
	r := record(t)
	var text, dot strings.Builder
	if err := r.WriteText(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"sum.src:2", "loop ", "= Div i32", "idiv"} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("the text lacks %q:\n%s", want, &text)
		}
	}
	if err := r.WriteDOT(&dot); err != nil {
		t.Fatal(err)
	}
	if want := `digraph "</title><script>document.title=\"broken\"</script>\"\\" {`; !strings.HasPrefix(dot.String(), want) {
		t.Errorf("the name is not kept as text:\n%s", &dot)
	}
}

// clickDivision reports, in the page's body, what a click on the division's value marks.
const clickDivision = `<script>
const row = [...document.querySelectorAll("section:not([hidden]) .box .row")].find(e => e.textContent.includes("= Div"));
row.querySelector("b").click();
const marked = (selector, text) => [...document.querySelectorAll(selector)].some(e => e.closest(".row")?.textContent.includes(text));
const boxes = [...document.querySelectorAll("section:not([hidden]) .box")].map(e => e.getBoundingClientRect());
const overlap = boxes.some((a, i) => boxes.slice(0, i).some(b => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom));
document.body.textContent = "use " + marked(".box b.picked", "Phi") + ", code " + marked(".row.picked", "idiv ") +
	", source " + marked(".near", "sum*i") + ", overlap " + overlap + ", hijacked " + (document.title == "broken");
</script>`

func TestPageInABrowser(t *testing.T) {
	var page strings.Builder
	if err := record(t).WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	file := filepath.Join(folder, "page.html")
	if err := os.WriteFile(file, []byte(page.String()+clickDivision), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + filepath.Join(folder, "profile"), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	dom, err := exec.Command("chromium", append(args, "file://"+file)...).Output()
	if err != nil {
		t.Fatalf("chromium: %v", err)
	}
	if want := "use true, code true, source true, overlap false, hijacked false"; !strings.Contains(string(dom), want) {
		t.Errorf("want %q, got %s", want, dom[max(0, len(dom)-300):])
	}
}
