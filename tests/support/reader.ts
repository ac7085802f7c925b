import { commandLineReader } from '../../harness/cli/reader.ts';
import { setReaderOfProcess } from '../../harness/model/reader.ts';

// A test that calls the core directly reads its messages as the command line words them.
setReaderOfProcess(commandLineReader(process.cwd()));
