package classpath

import (
	"archive/zip"
	"fmt"
	"io"
	"maps"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	manifestName      = "META-INF/MANIFEST.MF"
	versionsFolder    = "META-INF/versions/"
	firstMultiRelease = 9
)

// A Jar is an open jar file.
type Jar struct {
	io.Closer
	files    map[string]*zip.File
	manifest map[string]string // the main section, by lower-case name
}

func newJar(archive *zip.ReadCloser, release int) (*Jar, error) {
	j := &Jar{Closer: archive, files: make(map[string]*zip.File, len(archive.File))}
	for _, file := range archive.File {
		if !strings.HasSuffix(file.Name, "/") {
			j.files[file.Name] = file
		}
	}
	if j.files[manifestName] != nil {
		text, err := j.ReadFile(manifestName)
		if err != nil {
			return nil, err
		}
		j.manifest = parseManifest(string(text))
	}
	if strings.EqualFold(j.Attribute("Multi-Release"), "true") {
		j.chooseVersions(archive.File, release)
	}
	return j, nil
}

// chooseVersions lets the newest version of each file that suits the release stand in for it.
func (j *Jar) chooseVersions(files []*zip.File, release int) {
	chosen := map[string]int{}
	for _, file := range files {
		rest, versioned := strings.CutPrefix(file.Name, versionsFolder)
		if !versioned || strings.HasSuffix(rest, "/") {
			continue
		}
		number, name, _ := strings.Cut(rest, "/")
		version, err := strconv.Atoi(number)
		if err == nil && firstMultiRelease <= version && version <= release && version > chosen[name] {
			chosen[name], j.files[name] = version, file
		}
	}
}

func parseManifest(text string) map[string]string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	main, _, _ := strings.Cut(text, "\n\n")
	attributes := map[string]string{}
	for line := range strings.SplitSeq(strings.ReplaceAll(main, "\n ", ""), "\n") {
		if name, value, ok := strings.Cut(line, ":"); ok {
			attributes[strings.ToLower(name)] = strings.TrimSpace(value)
		}
	}
	return attributes
}

// Attribute returns an attribute of the manifest's main section, such as "Main-Class", or "".
func (j *Jar) Attribute(name string) string { return j.manifest[strings.ToLower(name)] }

// classPath returns the local files that the manifest's Class-Path names.
func (j *Jar) classPath(folder string) (paths []string) {
	for reference := range strings.FieldsSeq(j.Attribute("Class-Path")) {
		u, err := url.Parse(reference)
		if err != nil || u.Scheme != "" && u.Scheme != "file" {
			continue
		}
		path := filepath.FromSlash(u.Path)
		if !filepath.IsAbs(path) {
			path = filepath.Join(folder, path)
		}
		paths = append(paths, path)
	}
	return paths
}

// ReadFile implements Entry.
func (j *Jar) ReadFile(name string) ([]byte, error) {
	file := j.files[name]
	if file == nil {
		return nil, notFound(name)
	}
	if file.UncompressedSize64 > MaxFileSize {
		return nil, tooLarge(name)
	}
	contents, err := file.Open()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	defer contents.Close()
	data, err := io.ReadAll(contents)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return data, nil
}

// Files implements Entry.
func (j *Jar) Files() ([]string, error) { return slices.Collect(maps.Keys(j.files)), nil }
