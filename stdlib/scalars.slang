// Names and limits of the scalar types.

typealias intptr_t = int64_t;
typealias uintptr_t = uint64_t;
typealias ssize_t = int64_t;
typealias size_t = uint64_t;
typealias usize_t = uint64_t;

extension int8_t : IRangedValue { static const int8_t minValue = -128; static const int8_t maxValue = 127; }
extension int16_t : IRangedValue { static const int16_t minValue = -32768; static const int16_t maxValue = 32767; }
extension int : IRangedValue { static const int minValue = -0x7fffffff - 1; static const int maxValue = 0x7fffffff; }
extension int64_t : IRangedValue { static const int64_t minValue = -0x7fffffffffffffffll - 1; static const int64_t maxValue = 0x7fffffffffffffffll; }
extension uint8_t : IRangedValue { static const uint8_t minValue = 0; static const uint8_t maxValue = 0xff; }
extension uint16_t : IRangedValue { static const uint16_t minValue = 0; static const uint16_t maxValue = 0xffff; }
extension uint : IRangedValue { static const uint minValue = 0; static const uint maxValue = 0xffffffffu; }
extension uint64_t : IRangedValue { static const uint64_t minValue = 0; static const uint64_t maxValue = 0xffffffffffffffffull; }
extension half : IRangedValue { static const half minValue = -65504.0h; static const half maxValue = 65504.0h; }
extension float : IRangedValue { static const float minValue = -3.402823466e38; static const float maxValue = 3.402823466e38; }
extension double : IRangedValue { static const double minValue = -1.7976931348623157e308l; static const double maxValue = 1.7976931348623157e308l; }
