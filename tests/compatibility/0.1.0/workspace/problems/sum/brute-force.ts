const lines: string[] = require('fs').readFileSync(0, 'utf8').trim().split('\n');
for (const line of lines) {
  const values = line.split(' ').slice(1).map(Number);
  console.log(values.flatMap((value) => Array(value).fill(1)).length);
}
