// Vulkan lacks some instructions for `double` or `half`, so these compute in `float`.

double radians(double x) { return double(radians(float(x))); }
vector<double, N> radians<let N : int>(vector<double, N> x) { return vector<double, N>(radians(vector<float, N>(x))); }
double degrees(double x) { return double(degrees(float(x))); }
vector<double, N> degrees<let N : int>(vector<double, N> x) { return vector<double, N>(degrees(vector<float, N>(x))); }
double sin(double x) { return double(sin(float(x))); }
vector<double, N> sin<let N : int>(vector<double, N> x) { return vector<double, N>(sin(vector<float, N>(x))); }
double cos(double x) { return double(cos(float(x))); }
vector<double, N> cos<let N : int>(vector<double, N> x) { return vector<double, N>(cos(vector<float, N>(x))); }
double tan(double x) { return double(tan(float(x))); }
vector<double, N> tan<let N : int>(vector<double, N> x) { return vector<double, N>(tan(vector<float, N>(x))); }
double asin(double x) { return double(asin(float(x))); }
vector<double, N> asin<let N : int>(vector<double, N> x) { return vector<double, N>(asin(vector<float, N>(x))); }
double acos(double x) { return double(acos(float(x))); }
vector<double, N> acos<let N : int>(vector<double, N> x) { return vector<double, N>(acos(vector<float, N>(x))); }
double atan(double x) { return double(atan(float(x))); }
vector<double, N> atan<let N : int>(vector<double, N> x) { return vector<double, N>(atan(vector<float, N>(x))); }
double sinh(double x) { return double(sinh(float(x))); }
vector<double, N> sinh<let N : int>(vector<double, N> x) { return vector<double, N>(sinh(vector<float, N>(x))); }
double cosh(double x) { return double(cosh(float(x))); }
vector<double, N> cosh<let N : int>(vector<double, N> x) { return vector<double, N>(cosh(vector<float, N>(x))); }
double tanh(double x) { return double(tanh(float(x))); }
vector<double, N> tanh<let N : int>(vector<double, N> x) { return vector<double, N>(tanh(vector<float, N>(x))); }
double asinh(double x) { return double(asinh(float(x))); }
vector<double, N> asinh<let N : int>(vector<double, N> x) { return vector<double, N>(asinh(vector<float, N>(x))); }
double acosh(double x) { return double(acosh(float(x))); }
vector<double, N> acosh<let N : int>(vector<double, N> x) { return vector<double, N>(acosh(vector<float, N>(x))); }
double atanh(double x) { return double(atanh(float(x))); }
vector<double, N> atanh<let N : int>(vector<double, N> x) { return vector<double, N>(atanh(vector<float, N>(x))); }
double exp(double x) { return double(exp(float(x))); }
vector<double, N> exp<let N : int>(vector<double, N> x) { return vector<double, N>(exp(vector<float, N>(x))); }
double exp2(double x) { return double(exp2(float(x))); }
vector<double, N> exp2<let N : int>(vector<double, N> x) { return vector<double, N>(exp2(vector<float, N>(x))); }
double log(double x) { return double(log(float(x))); }
vector<double, N> log<let N : int>(vector<double, N> x) { return vector<double, N>(log(vector<float, N>(x))); }
double log2(double x) { return double(log2(float(x))); }
vector<double, N> log2<let N : int>(vector<double, N> x) { return vector<double, N>(log2(vector<float, N>(x))); }
double atan2(double y, double x) { return double(atan2(float(y), float(x))); }
vector<double, N> atan2<let N : int>(vector<double, N> y, vector<double, N> x)
{
    return vector<double, N>(atan2(vector<float, N>(y), vector<float, N>(x)));
}
double pow(double x, double y) { return double(pow(float(x), float(y))); }
vector<double, N> pow<let N : int>(vector<double, N> x, vector<double, N> y)
{
    return vector<double, N>(pow(vector<float, N>(x), vector<float, N>(y)));
}

half ddx(half x) { return half(ddx(float(x))); }
vector<half, N> ddx<let N : int>(vector<half, N> x) { return vector<half, N>(ddx(vector<float, N>(x))); }
half ddx_coarse(half x) { return half(ddx_coarse(float(x))); }
vector<half, N> ddx_coarse<let N : int>(vector<half, N> x) { return vector<half, N>(ddx_coarse(vector<float, N>(x))); }
half ddx_fine(half x) { return half(ddx_fine(float(x))); }
vector<half, N> ddx_fine<let N : int>(vector<half, N> x) { return vector<half, N>(ddx_fine(vector<float, N>(x))); }
half ddy(half x) { return half(ddy(float(x))); }
vector<half, N> ddy<let N : int>(vector<half, N> x) { return vector<half, N>(ddy(vector<float, N>(x))); }
half ddy_coarse(half x) { return half(ddy_coarse(float(x))); }
vector<half, N> ddy_coarse<let N : int>(vector<half, N> x) { return vector<half, N>(ddy_coarse(vector<float, N>(x))); }
half ddy_fine(half x) { return half(ddy_fine(float(x))); }
vector<half, N> ddy_fine<let N : int>(vector<half, N> x) { return vector<half, N>(ddy_fine(vector<float, N>(x))); }
half fwidth(half x) { return half(fwidth(float(x))); }
vector<half, N> fwidth<let N : int>(vector<half, N> x) { return vector<half, N>(fwidth(vector<float, N>(x))); }
half fwidth_coarse(half x) { return half(fwidth_coarse(float(x))); }
vector<half, N> fwidth_coarse<let N : int>(vector<half, N> x) { return vector<half, N>(fwidth_coarse(vector<float, N>(x))); }
half fwidth_fine(half x) { return half(fwidth_fine(float(x))); }
vector<half, N> fwidth_fine<let N : int>(vector<half, N> x) { return vector<half, N>(fwidth_fine(vector<float, N>(x))); }
