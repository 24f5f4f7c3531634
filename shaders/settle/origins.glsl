// Which sphere each body is.
layout(std430) restrict buffer Origins {
    Origin origins[];
};
