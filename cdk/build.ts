import { bundle } from './bundle.ts';
import { prebuiltBundles } from './props.ts';

await bundle(prebuiltBundles());
