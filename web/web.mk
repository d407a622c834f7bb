.PHONY: web serve

all: web
web: dist/web/index.html

dist/web/index.html: $(shell find web -type f) dist/passlab.wasm dist/index.js
	node_modules/.bin/vite build --config web/vite.config.js --logLevel warn

serve: web
	node dist/command/main.js serve
