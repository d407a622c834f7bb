%row = ub.poison : vector<[2]xf32>
%sum = ub.poison : vector<2x2xf32>
%product = "vector.outerproduct"(%row, %row, %sum) : (vector<[2]xf32>, vector<[2]xf32>, vector<2x2xf32>) -> vector<2x2xf32>
