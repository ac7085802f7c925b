while (process.cpuUsage().user < 20e6);
