import { defineConfig } from 'vitest/config';

const project = (name: string, include: string[], exclude: string[] = []) => ({
  extends: true as const,
  test: { name, include, exclude },
});

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      project('unit', ['test/**/*.test.ts'], ['test/shared/**', 'test/native/**', 'test/browser/**']),
      // These need the corpora and samples beside the checkout.
      project('shared', ['test/shared/**/*.test.ts']),
      // These need Chromium.
      project('browser', ['test/browser/**/*.test.ts']),
      // These need the native TensorFlow library.
      project('native', ['test/native/**/*.test.ts']),
    ],
  },
});
