import { host } from './suite/host.ts';
import { jestFramework } from './suite/jest.ts';

host(jestFramework);
