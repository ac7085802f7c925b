process.exit(/^\d\n$/.test(require('fs').readFileSync(0, 'utf8')) ? 42 : 43);
