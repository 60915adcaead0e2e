package search

import "testing"

func TestCommonsName(t *testing.T) {
	for want, licenses := range map[string][]string{
		"by": {
			"cc-by", "CC BY 4.0", "CCBY", "cc_by", "https://creativecommons.org/licenses/by/4.0/deed.en",
			"Creative Commons Attribution 4.0 International",
		},
		"by-nc": {
			"CC BY-NC", "CC BY–NC 2.0", "CC‑BY‑NC", "CC BY/NC", "CC BY - NC", "CC-BY-NonCommercial", "CC BY 4.0 (non-commercial)",
		},
		"by-sa":    {"cc-by-sa-3.0", "Creative Commons Attribution-Share Alike 3.0"},
		"by-nc-nd": {"https://creativecommons.org/licenses/by-nd-nc/1.0/", "Creative Commons Attribution-NonCommercial-NoDerivs"},
		"0":        {"CC0", "cc zero", "CC0-1.0", "https://creativecommons.org/publicdomain/zero/1.0/"},
		"":         {"All rights reserved", "Photo by Rebecca", "creativecommons", "https://creativecommons.org/publicdomain/mark/1.0/"},
	} {
		for _, license := range licenses {
			if got := commonsName(license); got != want {
				t.Errorf("%q is named %q, want %q", license, got, want)
			}
		}
	}
}
