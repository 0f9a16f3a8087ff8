VERSION := $(shell sed -n 's/^const Version = "\(.*\)"/\1/p' cli/app.go)
RELEASE := go build -trimpath -tags netgo,osusergo,sqlite_omit_load_extension -ldflags '-s -w -linkmode external -extldflags -static'
PACKED := README.md LICENSE CHANGELOG.md docs

.PHONY: build install test test-race test-postgres test-browser test-toolchains lint fuzz grammar viewer bench dist

build:
	go build -o . ./cli/erkb

install:
	go install ./cli/erkb

test:
	go test ./...

# The detector would wait a second at the end of each of some thousand runs of erkb.
test-race:
	GORACE=atexit_sleep_ms=0 go test -race -timeout 40m ./...

# Needs PostgreSQL's programs. The tests start a server of their own on loopback.
test-postgres:
	go test -tags postgres -run Postgres ./cli/erkb

# Needs Node.js, and chromium on PATH.
test-browser:
	cd cli/viewer/web && npm ci && npm test

# Needs Node.js, and tsc, python3, plantuml and dot on PATH.
test-toolchains:
	cd cli/render/erd/parsers && npm ci --ignore-scripts
	go test -tags toolchains ./cli/render/... ./cli/report/...

lint:
	go vet -tags postgres,toolchains ./...
	golangci-lint run --build-tags postgres,toolchains

FUZZTIME ?= 20s
fuzz:
	@go list ./... | while read package; do \
		for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) $$package || exit; \
		done; \
	done

# Needs the tree-sitter command and Node.js.
grammar:
	sh extractors/grammars/generate.sh

# Needs Node.js.
viewer:
	cd cli/viewer/web && npm ci && npm run build

# docs/performance.md describes BENCH.
bench: build
	cd testdata/bench && go run . -erkb ../../erkb $(BENCH)

# Needs x86_64-w64-mingw32-gcc and zip.
dist:
	rm -rf dist
	GOOS=linux GOARCH=amd64 CGO_ENABLED=1 $(RELEASE) -o dist/erkb-$(VERSION)-linux-amd64/erkb ./cli/erkb
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc $(RELEASE) -o dist/erkb-$(VERSION)-windows-amd64/erkb.exe ./cli/erkb
	for folder in dist/erkb-*; do cp -R $(PACKED) $$folder; sh .ci/notices > $$folder/THIRD-PARTY-NOTICES.txt || exit; done
	cd dist && tar -czf erkb-$(VERSION)-linux-amd64.tar.gz erkb-$(VERSION)-linux-amd64
	cd dist && zip -qr erkb-$(VERSION)-windows-amd64.zip erkb-$(VERSION)-windows-amd64
	cd dist && sha256sum *.tar.gz *.zip > SHA256SUMS
