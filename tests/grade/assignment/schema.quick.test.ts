import { expect, test } from 'vitest';
import { assignmentJsonSchema } from '../../../harness/grade/assignment/schema.ts';

test('the published JSON Schema is current; "npx vitest run schema -u" rewrites it', async () => {
  await expect(`${JSON.stringify(assignmentJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    '../../../problems/assignment.schema.json',
  );
});
