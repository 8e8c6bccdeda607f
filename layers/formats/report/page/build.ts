import { writeFileSync } from 'node:fs';
import { GENERATED_FILE, generatePageModule } from './bundle.ts';

writeFileSync(GENERATED_FILE, await generatePageModule());
