/** List prices in us-east-1, in US dollars, without the free tier. The Spot price varies. */
export const PRICES = {
  lambdaGbSecond: 0.00001667,
  lambdaRequest: 0.2e-6,
  /** g4dn.xlarge */
  gpuSpotSecond: 0.18 / 3600,
  gpuOnDemandSecond: 0.526 / 3600,
  s3Write: 0.005e-3,
  s3Read: 0.0004e-3,
  sqsRequest: 0.4e-6,
};

export function lambdaDollars(seconds: number, memoryMb: number): number {
  return seconds * (memoryMb / 1024) * PRICES.lambdaGbSecond + PRICES.lambdaRequest;
}
