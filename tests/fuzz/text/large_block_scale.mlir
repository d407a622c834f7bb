func.func private @f(!quant.uniform<i8:f128:{0:1}, {{123456789.0}}>)
