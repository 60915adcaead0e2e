# libjpeg-turbo decodes photos several times faster; it is used when it is installed.
# nodynamic keeps the AVIF decoder from loading whichever system library it finds.
TAGS ?= nodynamic$(shell pkg-config --exists libjpeg 2>/dev/null && echo ,turbo)
TESTFLAGS ?=
PREFIX ?= /usr/local

.PHONY: build test bench reference lint lint-py lint-js neural demo completions install dist fixture clean

build:
	go build -tags $(TAGS) -o bin/bowerbird .

test:
	go test -tags $(TAGS) $(TESTFLAGS) ./...
	@{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null || \
		echo "SKIPPED: the tests of rendering and of the console in a browser, since there is no chromium on the PATH."
	@{ command -v firefox-esr || command -v firefox; } >/dev/null || \
		echo "SKIPPED: the console in Firefox, since there is no firefox-esr on the PATH."
	@{ test -e /usr/share/mediawiki/api.php && command -v searx-run; } >/dev/null || \
		echo "SKIPPED: finding seeds with the real programs, since mediawiki or searx is not installed."

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt needed: $$unformatted"; exit 1; }
	go vet -tags $(TAGS) ./...
	golangci-lint run --build-tags $(TAGS) ./...

lint-js: ui/node_modules
	cd ui && npm run --silent lint
	ui/node_modules/.bin/eslint --max-warnings 0 --config ui/eslint.config.js crawler/internal/render

ui/node_modules: ui/package-lock.json
	cd ui && npm ci --no-audit --no-fund

# ONNX Runtime and both models (1.6 GB) go into the user's cache, for the tests that need them; see docs/models.md.
neural: build
	bin/bowerbird model runtime
	bin/bowerbird model get dinov2
	bin/bowerbird model get siglip2

lint-py:
	ruff check --line-length 120 .
	mypy --strict --ignore-missing-imports $$(git ls-files '*.py')

# Takes about ten minutes. The comparisons need `pip install scrapy pillow img2dataset`, and
# PHOTOS=FOLDER, with a folder of JPEGs per class, adds those on real photos. The last
# of them, from crawl to classifier, needs `make neural` and `pip install datasets scikit-learn`.
bench: BENCH = go test -tags $(TAGS) -run '^$$' -timeout 1h -benchtime 1x
bench: build
	$(BENCH) -bench . .
	for kind in baseline progressive png; do $(BENCH) -bench TwentyHuge/$$kind ./features || exit; done
	$(BENCH) -bench Load ./ui
	$(BENCH) -bench 'Search|Prefix' -benchtime 100x ./internal/search -pictures 100000
	$(if $(PHOTOS),$(BENCH) -bench 'Against|Relevance|PhotoHarvest|Quality' . -photos $(abspath $(PHOTOS)))
	$(if $(PHOTOS),$(BENCH) -bench Labelling ./ui -photos $(abspath $(PHOTOS)))
	$(if $(SCENES),$(BENCH) -bench 'Scenes|Quality|Forms' . -scenes $(abspath $(SCENES)))
	$(if $(PHOTOS),python3 features/testdata/pillow_ratio.py $(PHOTOS))
	$(if $(PHOTOS),python3 internal/export/testdata/classifier.py $(PHOTOS))

# Rewrites the generated part of docs/commands.md.
reference:
	go test -tags $(TAGS) -count=1 -run IsInTheReference ./internal/cli -rewrite

demo: build
	bin/bowerbird demo

completions: build
	mkdir -p bin/completions
	bin/bowerbird completion bash > bin/completions/bowerbird.bash
	bin/bowerbird completion zsh > bin/completions/_bowerbird
	bin/bowerbird completion fish > bin/completions/bowerbird.fish

install: root = $(DESTDIR)$(PREFIX)
install: completions
	mkdir -p "$(root)/bin" "$(root)/share/bash-completion/completions" \
		"$(root)/share/zsh/site-functions" "$(root)/share/fish/vendor_completions.d"
	install -m 755 bin/bowerbird "$(root)/bin/"
	install -m 644 bin/completions/bowerbird.bash "$(root)/share/bash-completion/completions/bowerbird"
	install -m 644 bin/completions/_bowerbird "$(root)/share/zsh/site-functions/"
	install -m 644 bin/completions/bowerbird.fish "$(root)/share/fish/vendor_completions.d/"

# The binary needs libjpeg wherever it runs, unless it is built with TAGS=nodynamic.
dist: name = bowerbird-$(shell bin/bowerbird version | cut -d' ' -f2)-$(shell go env GOOS)-$(shell go env GOARCH)
dist: completions
	rm -rf dist
	mkdir -p dist/$(name)
	cp -R bin/bowerbird bin/completions README*.md LICENSE docs dist/$(name)/
	tar -C dist --numeric-owner -czf dist/$(name).tar.gz $(name)
	rm -r dist/$(name)

# Only until a release: see internal/released/doc.go.
fixture:
	go test -tags $(TAGS) -count=1 -run '^TestMake' ./internal/released -make

clean:
	rm -rf bin dist
