package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/goblet-jit/goblet/java"
	"github.com/goblet-jit/goblet/java/classfile"
	"github.com/goblet-jit/goblet/java/classpath"
)

// mainClassOf returns the class that a jar's manifest says to run.
func mainClassOf(path string) (string, error) {
	entry, err := classpath.OpenEntry(path, 0)
	if err != nil {
		return "", badUsage(err)
	}
	defer entry.Close()
	jar, isJar := entry.(*classpath.Jar)
	if !isJar || jar.Attribute("Main-Class") == "" {
		return "", badUsagef("%s is not a jar with a Main-Class in its manifest", path)
	}
	return jar.Attribute("Main-Class"), nil
}

// compileSource has the JDK's javac compile a file into options.Classes, and returns the class to run.
func compileSource(ctx context.Context, source string, options *java.Options) (mainClass string, err error) {
	text, err := os.ReadFile(source)
	if err != nil {
		return "", badUsage(err)
	}
	folder, err := os.MkdirTemp("", "goblet-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	if err := javac(ctx, source, bytes.Contains(text, []byte(vectorModule)), folder, options); err != nil {
		return "", err
	}
	// The classes are kept in memory, so that nothing is left behind however the program ends.
	entry, classes := classpath.FS(os.DirFS(folder)), fstest.MapFS{}
	files, err := entry.Files()
	for _, file := range files {
		data, readErr := entry.ReadFile(file)
		classes[file], err = &fstest.MapFile{Data: data}, errors.Join(err, readErr)
	}
	if err != nil {
		return "", err
	}
	options.Classes = classes
	return chooseMain(source, classes, classpath.ClassNames(files))
}

const vectorModule = "jdk.incubator.vector"

func javac(ctx context.Context, source string, usesVectors bool, folder string, options *java.Options) (err error) {
	home := options.JDK
	if home == "" {
		if home, err = classpath.FindJDK(); err != nil {
			return badUsage(err)
		}
	}
	// An absolute path cannot be taken for an option or an @file.
	if source, err = filepath.Abs(source); err != nil {
		return err
	}
	args := []string{"-J-XX:TieredStopAtLevel=1", "-proc:none", "-encoding", "UTF-8", "-d", folder,
		"-cp", strings.Join(options.ClassPath, string(filepath.ListSeparator)), source}
	if usesVectors {
		args = append(args, "--add-modules", vectorModule)
	}
	messages, err := exec.CommandContext(ctx, filepath.Join(home, "bin", "javac"), args...).CombinedOutput()
	switch {
	case err == nil || ctx.Err() != nil:
		return ctx.Err()
	case errors.As(err, new(*exec.ExitError)):
		fmt.Fprintf(options.Stderr, "%s", messages)
		return badUsagef("javac could not compile %s", source)
	}
	return badUsagef("running a source file takes the JDK's javac: %w", err)
}

// chooseMain returns the class from the source file that has a main method, preferring one that is named after the file.
func chooseMain(source string, classes fs.FS, names []string) (string, error) {
	file := filepath.Base(source)
	names = slices.DeleteFunc(names, func(name string) bool {
		data, _ := fs.ReadFile(classes, name+".class")
		c, err := classfile.Parse(data)
		return err != nil || c.SourceFile() != file ||
			!slices.ContainsFunc(c.Methods, func(m classfile.Member) bool { return m.Name == "main" })
	})
	if len(names) == 0 {
		return "", badUsagef("no class in %s has a main method", source)
	}
	named := slices.IndexFunc(names, func(name string) bool { return filepath.Base(name)+".java" == file })
	return classfile.SourceName(names[max(named, 0)]), nil
}
