import { expect, test } from 'vitest';
import { configJsonSchema } from '../../harness/problem/config.ts';

test('the published JSON Schema is current; "npx vitest run schema -u" rewrites it', async () => {
  await expect(`${JSON.stringify(configJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    '../../problems/problem.schema.json',
  );
});
