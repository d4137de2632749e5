package classpath

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/goblet-jit/goblet/java/classfile"
)

func must[T any](t testing.TB) func(T, error) T {
	return func(value T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func defaultJDK(t testing.TB) *JDK {
	jdk := must[*JDK](t)(OpenJDK(""))
	t.Cleanup(func() { jdk.Close() })
	return jdk
}

func writeJar(t *testing.T, path string, files map[string]string) {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for name, contents := range files {
		file, _ := archive.Create(name)
		_, _ = file.Write([]byte(contents))
	}
	if err := errors.Join(archive.Close(), os.WriteFile(path, buffer.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func TestEveryClassOfJavaBaseDecodes(t *testing.T) {
	jdk := defaultJDK(t)
	names := ClassNames(must[[]string](t)(jdk.ModuleFiles("java.base")))
	if len(names) < 5000 || !slices.Contains(names, "java/util/HashMap$Node") {
		t.Fatalf("java.base has %d classes", len(names))
	}
	for _, name := range names {
		class := must[*classfile.Class](t)(classfile.Parse(must[[]byte](t)(jdk.ReadFile(name + ".class"))))
		if class.Name != name {
			t.Fatalf("asked for %s, got %s", name, class.Name)
		}
		for _, method := range class.Methods {
			code := must[*classfile.Code](t)(method.Code())
			for pc := 0; code != nil && pc < len(code.Bytes); {
				in, err := code.Decode(pc)
				if err != nil {
					t.Fatalf("%s.%s: %v", name, method.Name, err)
				}
				pc = int(in.Next)
			}
		}
	}
}

func TestSearchOrder(t *testing.T) {
	dir := t.TempDir()
	lib := filepath.Join(dir, "lib")
	if err := os.Mkdir(lib, 0o755); err != nil {
		t.Fatal(err)
	}
	writeJar(t, filepath.Join(lib, "a.jar"), map[string]string{
		manifestName:                    "Multi-Release: true\r\nClass-Path: ../far%20\r\n away.jar a.jar\r\n\r\nName: x\r\nMulti-Release: false\r\n",
		"p/A.class":                     "base",
		versionsFolder + "9/p/A.class":  "9",
		versionsFolder + "11/p/A.class": "11",
		versionsFolder + "99/p/A.class": "99",
		"java/lang/Object.class":        "impostor",
	})
	writeJar(t, filepath.Join(lib, "b.jar"), map[string]string{
		"p/A.class": "hidden", "p/B.class": "base", versionsFolder + "11/p/B.class": "not multi-release",
	})
	writeJar(t, filepath.Join(dir, "far away.jar"), map[string]string{"C.class": "far"})
	path := must[*Path](t)(Open(must[*JDK](t)(OpenJDK("")), []string{"missing", filepath.Join(lib, "*"), dir}))
	defer path.Close()

	for class, want := range map[string]string{"p/A": "11", "p/B": "base", "C": "far"} {
		if got, fromJDK, err := path.Find(class); string(got) != want || fromJDK || err != nil {
			t.Errorf("Find(%s) = %q, %v, %v; want %q", class, got, fromJDK, err, want)
		}
	}
	if got, fromJDK, _ := path.Find("java/lang/Object"); !fromJDK || string(got) == "impostor" {
		t.Error("the class path hid a class of the JDK")
	}
	for _, class := range []string{"java/lang/Nothing", "p/Nothing", "../lib/a", ""} {
		if _, _, err := path.Find(class); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("Find(%q): %v", class, err)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "x.jar")
	if err := os.WriteFile(file, []byte("text"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(nil, []string{file}); err == nil || !strings.Contains(err.Error(), "x.jar is not a jar") {
		t.Errorf("a damaged jar: %v", err)
	}
	if _, err := OpenJDK(filepath.Dir(file)); err == nil || !strings.Contains(err.Error(), "not the home of a JDK") {
		t.Errorf("a wrong home: %v", err)
	}
	t.Setenv("JAVA_HOME", "")
	t.Setenv("PATH", "")
	if _, err := OpenJDK(""); !errors.Is(err, ErrNoJDK) {
		t.Errorf("no JDK: %v", err)
	}
}

// probe reads from an image that may be damaged, and reports whether that worked.
func probe(data []byte) bool {
	im, err := openImage(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return false
	}
	_, moduleErr := im.moduleOf("a")
	_, filesErr := im.files("m")
	contents, err := im.read("/m/a/B.c")
	return errors.Join(moduleErr, filesErr, err) == nil && string(contents) == "data"
}

// tinyImage has one file, /m/a/B.c.
func tinyImage() []byte {
	const locations, strings = "\x08\x01\x10\x03\x18\x05\x20\x07\x38\x04\x00", "\x00m\x00a\x00B\x00c\x00"
	var data []byte
	for _, word := range []uint32{imageMagic, imageVersion, 0, 1, 1, uint32(len(locations)), uint32(len(strings)), 0xFFFFFFFF, 0} {
		data = append(data, byte(word), byte(word>>8), byte(word>>16), byte(word>>24))
	}
	return append(data, locations+strings+"data"...)
}

func TestDamagedImagesAreRefused(t *testing.T) {
	if !probe(tinyImage()) {
		t.Fatal("the intact image does not read")
	}
	random, refused := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		data := tinyImage()
		data[random.IntN(len(data))] = byte(random.Uint32())
		if !probe(data[:len(data)-random.IntN(2)*random.IntN(len(data))]) {
			refused++
		}
	}
	if refused < 2000 {
		t.Errorf("only %d damaged images were refused", refused)
	}
}

func FuzzImage(f *testing.F) {
	f.Add(tinyImage())
	f.Fuzz(func(_ *testing.T, data []byte) { probe(data) })
}
