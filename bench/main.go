// Command bench races goblet against JVMs on the Java programs in java/testdata,
// and prints the results as Markdown. It is a module of its own, so that users of
// goblet do not inherit the peers that its Go benchmarks import.
//
//	go run -C bench . -jvm 'C2 25=/opt/jdk-25' -jvm 'Graal=/opt/graalvm' -chart ../docs/performance.svg
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A race is one way of measuring one group of programs.
type race struct {
	title, folder string
	measure       measure
}

var races = []race{
	{"Idiom loops", "kernels/idiom", steady},
	{"Other loops", "kernels/mixed", steady},
	{"Intrinsics", "kernels/intrinsic", steady},
	{"Vector API", "kernels/vector", steady},
	{"Scalar code", "kernels/scalar", steady},
	{"Objects", "kernels/object", steady},
	{"Libraries", "cases/library", steady},
	{"Scalar code, whole process", "kernels/scalar", cold},
	{"Libraries, whole process", "cases/library", cold},
}

func main() {
	log.SetFlags(0)
	jvms := []engine{{name: "java", java: "java"}}
	flag.Func("jvm", "another JVM to race, as NAME=HOME; repeatable", func(value string) error {
		name, home, ok := strings.Cut(value, "=")
		if !ok {
			return errors.New("want NAME=HOME")
		}
		jvms = append(jvms, engine{name: name, java: filepath.Join(home, "bin", "java")})
		return nil
	})
	only := flag.String("only", "", "run only the races whose title matches this regular expression")
	chart := flag.String("chart", "", "write an SVG chart to this file")
	flag.StringVar(&jvms[0].name, "name", "java", "what to call the java on PATH")
	flag.Parse()
	if err := run(os.Stdout, jvms, *only, *chart); err != nil {
		log.Fatal(err)
	}
}

func run(out io.Writer, jvms []engine, only, chart string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	work, err := os.MkdirTemp("", "goblet-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	goblet, err := buildGoblet(work)
	if err != nil {
		return err
	}
	engines := append(jvms, goblet)
	var tables []table
	for _, r := range races {
		if !wanted.MatchString(r.title) {
			continue
		}
		t, err := r.run(work, engines)
		if err != nil {
			return err
		}
		fmt.Fprintln(out, t.markdown(engines))
		tables = append(tables, t)
	}
	if wanted.MatchString(compileSpeedTitle) {
		text, err := compileSpeed(work, engines)
		if err != nil {
			return err
		}
		fmt.Fprintln(out, text)
	}
	if chart == "" {
		return nil
	}
	return os.WriteFile(chart, []byte(svg(tables)), 0o666)
}

func (r race) run(work string, engines []engine) (table, error) {
	t := table{title: r.title}
	programs, err := compilePrograms(work, r.folder)
	if err != nil {
		return t, err
	}
	for _, p := range programs {
		if err := p.checkAnswers(engines); err != nil {
			return t, err
		}
		result := row{name: p.name}
		for _, e := range engines {
			ms, err := r.measure(e, p)
			if err != nil {
				return t, err
			}
			result.milliseconds = append(result.milliseconds, ms)
		}
		t.rows = append(t.rows, result)
	}
	return t, nil
}
