const fs = require('fs');
process.exit(Number(fs.readFileSync(0, 'utf8')) === Number(fs.readFileSync(process.argv[3], 'utf8')) ? 42 : 43);
