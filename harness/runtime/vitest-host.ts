import { host } from './suite/host.ts';
import { vitestFramework } from './suite/vitest.ts';

host(vitestFramework);
