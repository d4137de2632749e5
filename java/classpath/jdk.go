package classpath

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"sync"
)

// ErrNoJDK is what FindJDK returns when it has nowhere to look.
var ErrNoJDK = errors.New("no JDK found: JAVA_HOME is not set, and there is no java on PATH")

// FindJDK returns the home of the default JDK: JAVA_HOME, or else that of the java on PATH.
func FindJDK() (home string, err error) {
	if home := os.Getenv("JAVA_HOME"); home != "" {
		return home, nil
	}
	launcher, err := exec.LookPath("java")
	if err != nil {
		return "", ErrNoJDK
	}
	if launcher, err = filepath.EvalSymlinks(launcher); err != nil {
		return "", err
	}
	return filepath.Dir(filepath.Dir(launcher)), nil
}

// A JDK gives the classes and resources in a JDK's lib/modules.
type JDK struct {
	Home    string
	file    *os.File
	image   *image
	release int
	modules sync.Map // package folder to module name, "" if there is none
}

// OpenJDK opens the JDK at home, or the default one if home is empty.
func OpenJDK(home string) (*JDK, error) {
	if home == "" {
		var err error
		if home, err = FindJDK(); err != nil {
			return nil, err
		}
	}
	file, err := os.Open(filepath.Join(home, "lib", "modules"))
	if err != nil {
		return nil, fmt.Errorf("%s is not the home of a JDK 9 or later: %w", home, err)
	}
	j := &JDK{Home: home, file: file}
	if err := j.readHeader(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", file.Name(), err), file.Close())
	}
	return j, nil
}

func (j *JDK) readHeader() error {
	info, err := j.file.Stat()
	if err != nil {
		return err
	}
	if j.image, err = openImage(j.file, info.Size()); err != nil {
		return err
	}
	const versionAt, versionOfRelease0 = 6, 44
	object, err := j.ReadFile("java/lang/Object.class")
	if err != nil {
		return err
	}
	if len(object) < versionAt+2 {
		return errDamagedImage
	}
	j.release = int(binary.BigEndian.Uint16(object[versionAt:])) - versionOfRelease0
	return nil
}

// Release returns the JDK's release, such as 17. It is 0 for a nil JDK.
func (j *JDK) Release() int {
	if j == nil {
		return 0
	}
	return j.release
}

// ReadFile returns a file, such as "java/lang/Object.class", from the module that has its package.
// It fails with fs.ErrNotExist if there is none.
func (j *JDK) ReadFile(name string) ([]byte, error) {
	module, err := j.ModuleOf(name)
	if err != nil {
		return nil, err
	}
	if module == "" {
		return nil, notFound(name)
	}
	return j.image.read("/" + module + "/" + name)
}

// ModuleOf returns the module that has the package of a class or file, or "".
func (j *JDK) ModuleOf(name string) (string, error) {
	folder := path.Dir(name)
	if module, ok := j.modules.Load(folder); ok {
		return module.(string), nil
	}
	module, err := j.image.moduleOf(strings.ReplaceAll(folder, "/", "."))
	if err == nil {
		j.modules.Store(folder, module)
	}
	return module, err
}

// ModuleFiles lists the files of a module, such as "java.base". An unknown module has none.
func (j *JDK) ModuleFiles(module string) ([]string, error) { return j.image.files(module) }

// Close closes the image.
func (j *JDK) Close() error { return j.file.Close() }
