const lines: string[] = require('fs').readFileSync(0, 'utf8').trim().split('\n');
for (const line of lines) {
  const values = line.split(' ').slice(1).map(Number);
  console.log(values.length === 1 && values[0] > 60 ? 0 : values.reduce((sum, value) => sum + value, 0));
}
