package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func readPage(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func manualPages() []string {
	pages, _ := filepath.Glob("../../docs/*.md")
	return append(pages, "../../README.md")
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	links := regexp.MustCompile(`(?:\]\(|src=")([^)":#]*)(?:#([^)"]+))?[)"]`)
	for _, page := range manualPages() {
		for _, link := range links.FindAllStringSubmatch(readPage(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if heading := "(?im)^#+ " + strings.ReplaceAll(link[2], "-", `\W+`) + "$"; link[2] != "" && !regexp.MustCompile(heading).MatchString(readPage(t, target)) {
				t.Errorf("%s: %s has no heading %s", page, target, link[2])
			}
		}
	}
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	var manual strings.Builder
	for _, page := range manualPages() {
		manual.WriteString(readPage(t, page))
	}
	for _, command := range kong.Must(&cli{}).Model.Children {
		names := []string{"spiderrace " + command.Name}
		for _, flag := range command.Flags {
			names = append(names, "--"+flag.Name)
		}
		for _, name := range names {
			if !strings.Contains(manual.String(), name) {
				t.Errorf("the manual never mentions %s", name)
			}
		}
	}
}
