module {
  sdy.mesh @grid = <["x"=2, "y"=4], device_ids=[1, 0, 2, 3, 4, 5, 6, 7]>
  func.func @all(%arg0: tensor<8x8xf32> {sdy.sharding = #sdy.sharding<@grid, [{"x", ?}p1, {}], replicated={"y"}>}) {
    %0 = sdy.sharding_constraint %arg0 <@grid, [{"x"}, {"y":(1)2, ?}]> : tensor<8x8xf32>
    %1 = sdy.reshard %arg0 <mesh<["z"=8]>, [{"z"}, {}]> : tensor<8x8xf32>
    sdy.sharding_group %arg0 group_id=1 : tensor<8x8xf32>
    %2 = sdy.manual_computation(%arg0) in_shardings=[<@grid, [{"x"}, {}]>] out_shardings=[<@grid, [{"x"}, {}]>] manual_axes={"x"} (%arg1: tensor<4x8xf32>) {
      sdy.return %arg1 : tensor<4x8xf32>
    } : (tensor<8x8xf32>) -> tensor<8x8xf32>
    return
  }
}
