using Byte = vk::SpirvType<21, 1, 1>; //~ error `vk::SpirvType` is not supported yet
