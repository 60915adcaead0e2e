# libjpeg-turbo decodes photos several times faster; it is used when it is installed.
# nodynamic keeps the AVIF decoder from loading whichever system library it finds.
TAGS ?= nodynamic$(shell pkg-config --exists libjpeg 2>/dev/null && echo ,turbo)
TESTFLAGS ?=

.PHONY: build test lint neural demo clean

build:
	go build -tags $(TAGS) -o bin/bowerbird .

test:
	go test -tags $(TAGS) $(TESTFLAGS) ./...

lint:
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt needed: $$unformatted"; exit 1; }
	go vet -tags $(TAGS) ./...
	golangci-lint run --build-tags $(TAGS) ./...

# ONNX Runtime and the dinov2 model go into the user's cache; see docs/neural.md.
neural: build
	bin/bowerbird model runtime
	bin/bowerbird model get dinov2

demo: build
	bin/bowerbird demo

clean:
	rm -rf bin dist
