module {
  func.func private @types(!quant.uniform<i8<-8:7>:f32, 9.987200e-01:127>, !quant.uniform<u8:bf16:1, {2.000000e+00,1.000000e-01:3}>, !quant.any<i8<-8:7>:f32>, !quant.any<u4>, !quant.calibrated<f32<-0.998:1.232100e+00>>, !quant.uniform<i8:f32:{0:1, 1:2}, {{2.000000e+00:1, 1.000000e-01}, {3.000000e-01:2, 4.000000e+00}}>)
  func.func @casts(%arg0: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xi8>) {
    %0 = quant.qcast %arg0 : tensor<2xf32> to tensor<2x!quant.uniform<i8:f32, 5.000000e-01:-3>>
    %1 = quant.dcast %0 : tensor<2x!quant.uniform<i8:f32, 5.000000e-01:-3>> to tensor<2xf32>
    %2 = quant.scast %0 : tensor<2x!quant.uniform<i8:f32, 5.000000e-01:-3>> to tensor<2xi8>
    return %1, %2 : tensor<2xf32>, tensor<2xi8>
  }
}
