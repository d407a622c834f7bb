module {
  func.func @f(%arg0: i32, %arg1: f32, %arg2: index, %arg3: vector<4xf32>, %arg4: vector<4xi1>, %arg5: f8E8M0FNU, %arg6: f4E2M1FN) {
    %true = arith.constant true
    %c-7_i32 = arith.constant -7 : i32
    %c3 = arith.constant 3 : index
    %cst = arith.constant 0.699999988 : f32
    %cst_0 = arith.constant dense<[1, 2]> : tensor<2xi8>
    %0 = arith.addi %arg0, %arg0 : i32
    %1 = arith.shrui %arg0, %arg0 : i32
    %2 = arith.divui %arg0, %arg0 : i32
    %3 = arith.ceildivui %arg0, %arg0 : i32
    %4 = arith.ceildivsi %arg0, %arg0 : i32
    %5 = arith.floordivsi %arg0, %arg0 : i32
    %6 = arith.remui %arg0, %arg0 : i32
    %7 = arith.remsi %arg0, %arg0 : i32
    %8 = arith.andi %arg0, %arg0 : i32
    %9 = arith.ori %arg0, %arg0 : i32
    %10 = arith.xori %arg0, %arg0 : i32
    %11 = arith.maxsi %arg0, %arg0 : i32
    %12 = arith.maxui %arg0, %arg0 : i32
    %13 = arith.minsi %arg0, %arg0 : i32
    %14 = arith.minui %arg0, %arg0 : i32
    %15 = arith.subi %arg0, %arg0 overflow<nsw> : i32
    %16 = arith.muli %arg2, %arg2 overflow<nsw, nuw> : index
    %17 = arith.shli %arg0, %arg0 overflow<nuw> : i32
    %18 = arith.shrsi %arg0, %arg0 exact : i32
    %19 = arith.divsi %arg0, %arg0 exact : i32
    %20 = arith.subf %arg1, %arg1 : f32
    %21 = arith.divf %arg1, %arg1 : f32
    %22 = arith.remf %arg1, %arg1 : f32
    %23 = arith.maximumf %arg1, %arg1 : f32
    %24 = arith.minimumf %arg1, %arg1 : f32
    %25 = arith.maxnumf %arg1, %arg1 : f32
    %26 = arith.minnumf %arg1, %arg1 : f32
    %27 = arith.addf %arg3, %arg3 fastmath<fast> : vector<4xf32>
    %28 = arith.mulf %arg1, %arg1 fastmath<nnan,nsz> : f32
    %29 = arith.negf %arg1 : f32
    %30 = arith.extui %arg0 : i32 to i64
    %31 = arith.extsi %arg0 : i32 to i128
    %32 = arith.trunci %arg0 overflow<nsw> : i32 to i3
    %33 = arith.uitofp %arg0 : i32 to f16
    %34 = arith.sitofp %arg0 : i32 to f80
    %35 = arith.fptoui %arg1 : f32 to i8
    %36 = arith.fptosi %arg3 : vector<4xf32> to vector<4xi16>
    %37 = arith.index_cast %arg0 : i32 to index
    %38 = arith.index_castui %arg2 : index to i8
    %39 = arith.bitcast %arg1 : f32 to i32
    %40 = arith.extf %arg1 fastmath<contract> : f32 to f64
    %41 = arith.truncf %arg1 toward_zero : f32 to bf16
    %42 = arith.scaling_extf %arg6, %arg5 : f4E2M1FN, f8E8M0FNU to f32
    %43 = arith.scaling_truncf %arg1, %arg5 upward : f32, f8E8M0FNU to f4E2M1FN
    %44 = arith.cmpi ule, %arg0, %arg0 : i32
    %45 = arith.cmpf uno, %arg3, %arg3 : vector<4xf32>
    %46 = arith.select %arg4, %arg3, %arg3 : vector<4xi1>, vector<4xf32>
    %47 = arith.select %true, %arg3, %arg3 : vector<4xf32>
    %sum, %overflow = arith.addui_extended %arg0, %arg0 : i32, i1
    %low, %high = arith.mulsi_extended %arg0, %arg0 : i32
    %low_1, %high_2 = arith.mului_extended %arg0, %arg0 : i32
    return
  }
}

