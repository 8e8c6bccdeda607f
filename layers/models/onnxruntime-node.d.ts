// Version 1.17.0 ships without its declarations. All that it exports comes from this package.
declare module 'onnxruntime-node' {
  export * from 'onnxruntime-common';
}
